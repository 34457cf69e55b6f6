// Inside a host that takes code, our plugin runs the same hook program that the other hosts start, and speaks as Claude Code does.
import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import type { HookEvent } from "./host.ts";

export interface Commands {
  /** Each is a program with its arguments. */
  hook: [string, ...string[]];
  mcp: string[];
  /** Those of the guards that were on at the install. */
  events?: HookEvent[];
}

export interface Answer {
  systemMessage?: string;
  /** Why the turn may not end yet. */
  reason?: string;
  hookSpecificOutput?: { additionalContext?: string; permissionDecisionReason?: string; reloadSkills?: boolean };
}

export type RunHook = (event: string, fields?: object) => Answer;

const SHELL = /^(?:bash|shell|powershell)$/;
const EDITS = /^(?:write|edit|multiedit|patch|apply_patch)$/;

/** A run blocks, because a headless host may exit without waiting for those who listen to its events. */
export function hookRunner({ hook: [node, ...args] }: Commands, cwd: string): RunHook {
  // Where Node has no SQLite, the scan reads the history through OpenCode's own program.
  const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${dirname(process.execPath)}` };
  return (event, fields = {}) => {
    try {
      const input = JSON.stringify({ hook_event_name: event, cwd, ...fields });
      return JSON.parse(
        spawnSync(node, args, { input, env, timeout: 30_000, encoding: "utf8", windowsHide: true }).stdout,
      );
    } catch {
      return {};
    }
  };
}

export function isCommit(tool: string, input: { command?: string } | undefined): boolean {
  return SHELL.test(tool) && input?.command?.includes("commit") === true;
}

interface EndedCall {
  tool: string;
  command: string | undefined;
  exit: number | null | undefined;
  output: string;
}

/** A known fix or a reminder, to go after the call's output. */
export function toldAfterTool(
  run: RunHook,
  events: HookEvent[],
  session: object,
  { tool, command, exit, output }: EndedCall,
): string | undefined {
  const isShell = SHELL.test(tool);
  const call = { ...session, tool_name: isShell ? "bash" : tool, tool_input: { command } };
  if (isShell && exit)
    return run("PostToolUseFailure", { ...call, error: output }).hookSpecificOutput?.additionalContext;
  if (!events.includes("after-edit") || !(isShell || EDITS.test(tool))) return undefined;
  return run("PostToolUse", call).hookSpecificOutput?.additionalContext;
}
