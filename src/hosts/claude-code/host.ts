import { homedir } from "node:os";
import { join } from "node:path";
import type { HookDialect, Host } from "../host.ts";

export const EVENTS: HookDialect["events"] = {
  "session-start": { name: "SessionStart" },
  "subagent-start": { name: "SubagentStart" },
  stop: { name: "Stop" },
  "shell-failure": { name: "PostToolUseFailure", matcher: "Bash|PowerShell" },
  prompt: { name: "UserPromptSubmit" },
  "before-shell": { name: "PreToolUse", matcher: "Bash|PowerShell" },
  "after-edit": { name: "PostToolUse", matcher: "Edit|MultiEdit|NotebookEdit|Write|Bash|PowerShell" },
  "session-end": { name: "SessionEnd" },
};

/** It lies beside the folder, or inside one that was moved. */
export function stateFile(movedFolder: string | undefined): string {
  return join(movedFolder || homedir(), ".claude.json");
}

export const claudeCode: Host = {
  title: "Claude Code",
  program: "claude",
  resume: (session) => `claude --resume ${session}`,
  folder: () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
  projectFolder: ".claude",
  userSkills: (folder) => join(folder, "skills"),
  projectSkillsIn: ".claude",
  instructionFiles: {
    choices: [["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"], ["AGENTS.md"]],
    followsImports: true,
  },
  mcpServers: {
    userFiles: () => [stateFile(process.env.CLAUDE_CONFIG_DIR)],
    projectFiles: [".mcp.json"],
    unlisted: /^(?:plugin[_:]|claude[_ .-]|ide$|computer-use$|[0-9a-f]{8}-[0-9a-f]{4}-)/i,
  },
  hooks: { events: EVENTS, reloadsSkills: true },
};
