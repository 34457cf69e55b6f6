// Codex's tools and their results, in the terms that all hosts share.

import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { argvOf, parseShell } from "../../../steps/index.ts";
import { posixLine } from "../../../text/shell-words.ts";
import { anyOf } from "../../../tools/index.ts";
import type { Result, Tool } from "../../events.ts";
import type { Reading } from "../../reading/reader.ts";
import {
  DONE,
  exited,
  mcpTool,
  patchTool,
  refused,
  shellNamed,
  shellTool,
  UNKNOWN,
  VOID,
} from "../../reading/tools.ts";
import { type Arguments, type Ending, textsOf } from "./format.ts";

const SHELL_TOOL = /^(?:exec_command|shell|shell_command|container\.exec)$/;
/** The tools that are known to make no step. */
export const NO_STEP = anyOf([
  // Scripts and processes, whose commands are the steps.
  /^(?:exec|wait|write_stdin|sleep)$/,
  // Reading and searching.
  /^(?:read_file|list_dir|grep_files|view_image|web_search|\w+_mcp_resource\w*|tool_(?:search|suggest))$/,
  // Planning, other agents and the person.
  /^(?:update_plan|\w+_goal|\w+_agents?|send_(?:input|message)|followup_task|automation_update|request_(?:user_input|permissions))$/,
]);
const SHELL_PROGRAM = /(?:^|[\\/])(?:(?:ba|z|da|k)?sh|fish|pwsh|powershell|cmd)(?:\.exe)?$/i;
const SCRIPT_FLAG = /^(?:-l?c|-command|\/c)$/i;
const PATCH_COMMAND = /^apply_?patch\b/;

/** An installed skill, by its link or by the copy that the link leads to. A project's own `skills/` are its source. */
const SKILL_FILE = /(?:(?:\.agents|\.claude|codex[\w-]*)\/(?:.*\/)?skills|\.live)\/(?:.*\/)?([^/*$]+)\/SKILL\.md$/;
const PRINTS_FILES = /^(?:cat|sed|head|nl|bat|less|type|get-content)$/i;

/** The lines that the client puts before a command's output. */
const FRAME =
  /^(?:Command: .*?\n)??(?:Chunk ID: \w+\n|Exit code: (-?\d+)\n)?Wall time: [^\n]*\n((?:[^\n]*\n){0,4}?)Output:\n?/s;
const REFUSAL =
  /rejected by user|Rejected\(|blocked by (?:PreToolUse hook|policy)|approval policy|cancelled MCP tool call/i;
/** The client repeats the call behind the hook's words. */
const BY_HOOK = /blocked by PreToolUse hook:?\s*(.*?)(?:\. (?:Command|Tool): .*)?$/is;
const BY_PERSON = /rejected by user(?! approval settings)|cancelled MCP tool call/i;
const SANDBOX_DENIAL = /^(?:exec_command failed for .*Sandbox\(?Denied|failed in sandbox|execution error: Sandbox)/s;
const NO_RESULT = /^(?:Wall time: [^\n]*\n)?aborted|^command timed out/;
const TIMED_OUT = 124;

/** A command that has not ended yet. */
export interface Running {
  process: string;
  output: string;
}

function runsScript(argv: string[]): boolean {
  return SHELL_PROGRAM.test(argv[0] ?? "") && SCRIPT_FLAG.test(argv.at(-2) ?? "");
}

export function scriptOf(command: string | string[]): string {
  if (typeof command === "string") return command;
  return runsScript(command) ? (command.at(-1) ?? "") : posixLine(command);
}

/** `memory.shell` is the program that the client says it uses, and `memory.usualShell` the one that its folder suggests. */
export function sessionShell({ shell, usualShell = "" }: Reading["memory"]): WindowsShell | undefined {
  return shellNamed(shell ?? usualShell);
}

function shellOf(typed: string | string[], { shell }: Arguments, memory: Reading["memory"]): WindowsShell | undefined {
  // Words that no shell ran are quoted by `scriptOf`, as for a POSIX one.
  if (typeof typed !== "string") return runsScript(typed) ? shellNamed(typed[0] ?? "") : undefined;
  return shell ? shellNamed(shell) : sessionShell(memory);
}

export function toolOf(name: string, args: Arguments, { memory }: Reading): Tool {
  if (name === "apply_patch") return patchTool(args.input ?? "");
  const typed = args.cmd ?? args.command;
  if (SHELL_TOOL.test(name) && typed) {
    const command = scriptOf(typed);
    if (PATCH_COMMAND.test(command)) return patchTool(command);
    return shellTool(command, args.workdir || args.working_directory, undefined, shellOf(typed, args, memory));
  }
  const [, server, tool] = /^mcp__(.+?)_{2,}(.+)$/.exec(name) ?? [];
  return server && tool ? mcpTool(server, tool, { ...args }) : { kind: "other" };
}

/** Codex has no tool for skills: the model prints the file. */
export function skillsReadBy(command: string, shell: WindowsShell | undefined): string[] {
  if (!command.includes("SKILL.md")) return [];
  const names = parseShell(command, shell)
    .commands.filter(({ program, writes }) => PRINTS_FILES.test(program) && writes.length === 0)
    .flatMap(argvOf)
    .flatMap((word) => SKILL_FILE.exec(word.slice(-300).replaceAll("\\", "/"))?.[1] ?? []);
  return [...new Set(names)];
}

export function commandResult(code: number, output: string): Result {
  return code === TIMED_OUT && /^command timed out/.test(output) ? UNKNOWN : exited(code, output);
}

/** Old clients frame a result as JSON, and code mode's scripts often print theirs so. */
export function resultInJson(text: string): Result | Running | undefined {
  if (!text.startsWith("{") || !/"(?:exit_code|session_id)":/.test(text)) return undefined;
  try {
    const { output, metadata, exit_code: code = metadata?.exit_code, session_id: process } = JSON.parse(text);
    if (typeof output !== "string") return undefined;
    if (typeof code === "number") return commandResult(code, output);
    return typeof process === "number" ? { process: String(process), output } : undefined;
  } catch {
    return undefined;
  }
}

/** What the model was told. Undefined when it is no command's result. */
export function framedResult(text: string): Result | Running | undefined {
  const frame = FRAME.exec(text);
  if (!frame) return resultInJson(text);
  const output = text.slice(frame[0].length);
  const code = frame[1] ?? /^Process exited with code (-?\d+)/m.exec(frame[2] ?? "")?.[1];
  if (code !== undefined) return commandResult(Number(code), output);
  const process = /^Process running with session ID (\d+)/m.exec(frame[2] ?? "")?.[1];
  return process === undefined ? undefined : { process, output };
}

export function refusalOf(text: string): Result {
  const reason = BY_HOOK.exec(text)?.[1];
  return reason === undefined ? refused(BY_PERSON.test(text) ? "person" : undefined, text) : refused("hook", reason);
}

/** The sandbox saying no counts as a refusal: a way around it is nothing to learn. */
export function unframedResult(text: string): Result {
  if (NO_RESULT.test(text)) return UNKNOWN;
  return REFUSAL.test(text) || SANDBOX_DENIAL.test(text) ? refusalOf(text) : VOID;
}

export function mcpResult({ result, error, status }: Ending): Result {
  const failure = result?.Err ?? error?.message;
  const answer = result?.Ok ?? result;
  if (failure === undefined && !answer?.isError && status !== "failed") return DONE;
  const output = failure ?? textsOf(answer?.content).join("\n");
  return REFUSAL.test(output) ? refusalOf(output) : { status: "error", output };
}
