// Tools and results that several hosts have alike.
import type { Refuser, WindowsShell } from "../../../vault-schema/episode.ts";
import type { Result, Tool } from "../events.ts";
import { type Replacement, replacementBy } from "./replacements.ts";

// events.ts says what each status means.
export const UNKNOWN: Result = { status: "unknown", output: "" };
export const VOID: Result = { status: "void", output: "" };
export const DONE: Result = { status: "ok", output: "" };

export function refused(refusedBy: Refuser | undefined, output = ""): Result {
  return { status: "refused", refusedBy, output };
}

/** A small negative code stands for a process that the host killed. On Windows, a crash gives a large one. */
export function exited(exitCode: number, output: string): Result {
  if (exitCode < 0 && exitCode > -256) return UNKNOWN;
  return exitCode === 0 ? { status: "ok", output } : { status: "error", exitCode, output };
}

export function shellTool(command: string, cwd: unknown, description?: unknown, shell?: WindowsShell): Tool {
  const given = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;
  return { kind: "shell", command, cwd: given(cwd), description: given(description), shell };
}

const WINDOWS_SHELL = /(?:^|[\\/])(?:(cmd)|pwsh|powershell)(?:\.exe)?$/i;

/** The language of a shell that is given by its name or path. */
export function shellNamed(program: string): WindowsShell | undefined {
  const named = WINDOWS_SHELL.exec(program);
  return named ? (named[1] ? "cmd" : "powershell") : undefined;
}

/** Where the transcript names no shell: in a folder on a drive or a share, hosts run PowerShell. */
export function shellUsualIn(folder: string | undefined): WindowsShell | undefined {
  return /^(?:[a-z]:(?:[\\/]|$)|\\\\)/i.test(folder ?? "") ? "powershell" : undefined;
}

/** Fetching a skill from Wellworn's own server is how a cold skill is used, so it counts as that. */
export function mcpTool(server: string, tool: string, input: Record<string, unknown> = {}): Tool {
  const fetchesSkill = server.includes("wellworn") && /^(?:get|show|read|load|use)(?:[-_]skill)?$/.test(tool);
  if (fetchesSkill && typeof input.name === "string") return { kind: "skill", name: input.name };
  return { kind: "mcp", name: `${server}/${tool}` };
}

const PATCHED_FILE = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;

/** The format of `apply_patch`, which Codex and OpenCode share. */
export function patchTool(patch: string): Tool {
  const files = [...patch.matchAll(PATCHED_FILE)];
  const paths = files.map(([, , path = ""]) => path.trim());
  const replacements = (): Replacement[] =>
    files.map(({ index }, at) => replacementBy(paths[at] ?? "", patch.slice(index, files[at + 1]?.index)));
  return { kind: files.every(([, action]) => action === "Add File") ? "write" : "edit", paths, replacements };
}
