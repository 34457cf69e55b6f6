import { homedir } from "node:os";
import { join } from "node:path";
import { type Host, SHARED_FOLDER } from "../host.ts";

export const droid: Host = {
  title: "Droid",
  program: "droid",
  resume: (session) => `droid --resume ${session}`,
  folder: () => join(process.env.FACTORY_HOME_OVERRIDE || homedir(), ".factory"),
  projectFolder: ".factory",
  // FACTORY_HOME_OVERRIDE moves the shared folder too.
  userSkills: (folder) => join(folder, "..", SHARED_FOLDER, "skills"),
  projectSkillsIn: SHARED_FOLDER,
  instructionFiles: { choices: [["AGENTS.md", "CLAUDE.md"]] },
  mcpServers: { userFiles: (folder) => [join(folder, "mcp.json")], projectFiles: [".factory/mcp.json"] },
  hooks: {
    // No event follows a command that failed. A subagent has a session of its own, which starts like any other.
    events: {
      "session-start": { name: "SessionStart" },
      stop: { name: "Stop" },
      prompt: { name: "UserPromptSubmit" },
      "before-shell": { name: "PreToolUse", matcher: "Execute" },
      "after-edit": { name: "PostToolUse", matcher: "Create|Edit|MultiEdit|ApplyPatch|Execute" },
      "session-end": { name: "SessionEnd" },
    },
    withholdsReply: true,
  },
  // It installs Claude Code's plugins as they are.
  isCaller: ({ transcript_path }) => /[\\/]\.factory[\\/]sessions[\\/]/.test(String(transcript_path)),
};
