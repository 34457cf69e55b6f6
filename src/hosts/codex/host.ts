import { homedir } from "node:os";
import { join } from "node:path";
import { type Host, SHARED_FOLDER } from "../host.ts";

export const codex: Host = {
  title: "Codex",
  program: "codex",
  resume: (session) => `codex resume ${session}`,
  folder: () => process.env.CODEX_HOME || join(homedir(), ".codex"),
  projectFolder: ".codex",
  projectSkillsIn: SHARED_FOLDER,
  instructionFiles: { choices: [["AGENTS.override.md"], ["AGENTS.md"]], mostBytes: 32 * 1024 },
  mcpServers: {
    userFiles: (folder) => [join(folder, "config.toml")],
    projectFiles: [".codex/config.toml"],
    unlisted: /^codex[_-]/i,
  },
  hooks: {
    // It has no event for a failure, and the one for a finished tool would run on every success too.
    events: {
      "session-start": { name: "SessionStart" },
      "subagent-start": { name: "SubagentStart" },
      stop: { name: "Stop" },
      prompt: { name: "UserPromptSubmit" },
      "before-shell": { name: "PreToolUse", matcher: "Bash" },
      "after-edit": { name: "PostToolUse", matcher: "Bash|apply_patch" },
      "session-end": { name: "SessionEnd" },
    },
  },
  // It installs Claude Code's plugins as they are, and fails a hook whose output has a key that it does not know.
  isCaller: (input, named) =>
    "turn_id" in input ||
    /[\\/]rollout-[^\\/]*$/.test(String(input.transcript_path)) ||
    (named === "claude-code" && input.transcript_path === null),
};
