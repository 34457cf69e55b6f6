import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { namesAt } from "../disk.ts";
import { type Host, SHARED_FOLDER } from "../host.ts";

export const gemini: Host = {
  title: "Gemini CLI",
  program: "gemini",
  resume: (session) => `gemini --resume ${session}`,
  folder: () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
  projectFolder: ".gemini",
  // GEMINI_CLI_HOME moves the shared folder too.
  userSkills: (folder) => join(dirname(folder), SHARED_FOLDER, "skills"),
  projectSkillsIn: SHARED_FOLDER,
  instructionFiles: { choices: [["GEMINI.md"]], followsImports: true },
  mcpServers: {
    userFiles: (folder) => [
      join(folder, "settings.json"),
      ...namesAt(join(folder, "extensions")).map((name) => join(folder, "extensions", name, "gemini-extension.json")),
    ],
    projectFiles: [".gemini/settings.json"],
  },
  hooks: {
    // It has no event for a failure, and the one for a finished tool would run on every success too.
    events: {
      "session-start": { name: "SessionStart" },
      stop: { name: "AfterAgent" },
      prompt: { name: "BeforeAgent" },
      "before-shell": { name: "BeforeTool", matcher: "^run_shell_command$" },
      "after-edit": { name: "AfterTool", matcher: "^(write_file|replace|run_shell_command)$" },
      "session-end": { name: "SessionEnd" },
    },
    refusal: (reason) => ({ decision: "deny", reason }),
  },
  isCaller: (input, named) => named === undefined && "timestamp" in input,
};
