// Each host: where it keeps its settings, where it looks for skills, and what it calls our hooks' events.
import { homedir } from "node:os";
import { join } from "node:path";

export const HOST_NAMES = ["claude-code", "codex", "gemini", "opencode", "cursor", "codefuse"] as const;
export type HostName = (typeof HOST_NAMES)[number];

export type HookEvent =
  "session-start" | "stop" | "shell-failure" | "prompt" | "before-shell" | "after-edit" | "session-end";

export interface Host {
  title: string;
  /** Its name on the PATH. */
  program: string;
  /** Its own folder, for the user and from a project's root. */
  folder: () => string;
  projectFolder: string;
  /** The folder, beside its own, in whose `skills/` we link. Several hosts read the same one. */
  sharedFolder?: string;
  /** For a host that runs commands as hooks. An event that it lacks is not wired. */
  hooks?: {
    file: string;
    projectFile: string;
    /** How many of its `timeout` units make a second. */
    second: number;
    events: Partial<Record<HookEvent, { name: string; matcher?: string }>>;
  };
}

function home(...path: string[]): string {
  return join(homedir(), ...path);
}

// Codex and Gemini CLI have no event for a failure, and theirs for a finished tool would run on every success too.
export const HOSTS: Record<HostName, Host> = {
  "claude-code": {
    title: "Claude Code",
    program: "claude",
    folder: () => process.env.CLAUDE_CONFIG_DIR || home(".claude"),
    projectFolder: ".claude",
    hooks: {
      file: "settings.json",
      // The commands hold this machine's paths, so they stay out of the file that a team shares.
      projectFile: "settings.local.json",
      second: 1,
      events: {
        "session-start": { name: "SessionStart" },
        stop: { name: "Stop" },
        "shell-failure": { name: "PostToolUseFailure", matcher: "Bash|PowerShell" },
        prompt: { name: "UserPromptSubmit" },
        "before-shell": { name: "PreToolUse", matcher: "Bash|PowerShell" },
        "after-edit": { name: "PostToolUse", matcher: "Edit|MultiEdit|NotebookEdit|Write|Bash|PowerShell" },
        "session-end": { name: "SessionEnd" },
      },
    },
  },
  codex: {
    title: "Codex",
    program: "codex",
    folder: () => process.env.CODEX_HOME || home(".codex"),
    projectFolder: ".codex",
    sharedFolder: ".agents",
    hooks: {
      file: "hooks.json",
      projectFile: "hooks.json",
      second: 1,
      events: {
        "session-start": { name: "SessionStart" },
        stop: { name: "Stop" },
        prompt: { name: "UserPromptSubmit" },
        "before-shell": { name: "PreToolUse", matcher: "Bash" },
        "after-edit": { name: "PostToolUse", matcher: "Bash|apply_patch" },
        "session-end": { name: "SessionEnd" },
      },
    },
  },
  gemini: {
    title: "Gemini CLI",
    program: "gemini",
    folder: () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
    projectFolder: ".gemini",
    sharedFolder: ".agents",
    hooks: {
      file: "settings.json",
      projectFile: "settings.json",
      second: 1000,
      events: {
        "session-start": { name: "SessionStart" },
        stop: { name: "AfterAgent" },
        prompt: { name: "BeforeAgent" },
        "before-shell": { name: "BeforeTool", matcher: "^run_shell_command$" },
        "after-edit": { name: "AfterTool", matcher: "^(write_file|replace|run_shell_command)$" },
        "session-end": { name: "SessionEnd" },
      },
    },
  },
  opencode: {
    title: "OpenCode",
    program: "opencode",
    folder: () => process.env.OPENCODE_CONFIG_DIR || join(process.env.XDG_CONFIG_HOME || home(".config"), "opencode"),
    projectFolder: ".opencode",
    sharedFolder: ".agents",
  },
  cursor: {
    title: "Cursor",
    program: "cursor",
    folder: () => home(".cursor"),
    projectFolder: ".cursor",
    sharedFolder: ".agents",
  },
  codefuse: { title: "CodeFuse", program: "codefuse", folder: () => home(".codefuse"), projectFolder: ".codefuse" },
};

/** Cursor and CodeFuse get links, and nothing else. */
export function canRunHooks(host: HostName): boolean {
  return host === "opencode" || HOSTS[host].hooks !== undefined;
}
