// Gemini CLI's tools and their results, in the terms that all hosts share.

import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { anyOf } from "../../../tools/index.ts";
import type { Result, Tool } from "../../events.ts";
import { DONE, exited, mcpTool, refused, shellTool, UNKNOWN, VOID } from "../../reading/tools.ts";
import { partsOf, type ToolCall } from "./format.ts";

/** The tools that are known to make no step. */
export const NO_STEP = anyOf([
  // Reading and searching.
  /^(?:read_(?:file|many_files|background_output)|list_(?:directory|background_processes)|\w+_mcp_resources?)$/,
  /^(?:glob|grep_search|search_file_content|google_web_search|web_fetch|get_internal_docs|cli_help)$/,
  // Planning, other agents and the person.
  /^(?:write_todos|tracker_\w+|update_topic|(?:enter|exit)_plan_mode|save_memory|ask_user|complete_task)$/,
  /^(?:invoke_agent|delegate_to_agent|codebase_investigator|generalist)$/,
]);
export const RETURNS_REPORT = /^(?:invoke_agent|delegate_to_agent|codebase_investigator|generalist|write_todos)$/;
const REFUSAL =
  /^Tool execution (?:blocked|denied|for .{0,100} (?:denied|requires))|^Command rejected|User (?:denied|did not allow)|blocked by (?:configuration|policy)/;
const BY_HOOK = /^Tool execution blocked:\s*/;
const BY_PERSON = /User (?:denied|did not allow)/;
const NO_RESULT = /^Command (?:was (?:automatically )?cancelled|is running in background|moved to background)/;
const ENVELOPE = /^<untrusted_context>\n|\n<\/untrusted_context>\s*$/g;
/** Older clients give every field of these, newer ones those that have a value. */
const BEFORE_OUTPUT = /^(?:Command: .*?\nDirectory: [^\n]*\n)?(?:Output|Stdout): (?:\(empty\))?/s;
const LAST_FIELD = /\n(Error|Exit Code|Signal|Background PIDs|Process Group PGID): ([^\n]*)$/;

export function toolOf({ name = "", displayName = "", args = {} }: ToolCall, shell: WindowsShell | undefined): Tool {
  const { command, file_path: path, dir_path: cwd = args.directory } = args;
  if (name === "run_shell_command" && typeof command === "string")
    return shellTool(command, cwd, args.description, shell);
  if (name === "write_file" && typeof path === "string") return { kind: "write", paths: [path] };
  if (name === "replace" && typeof path === "string") return { kind: "edit", paths: [path] };
  if (name === "activate_skill" && typeof args.name === "string") return { kind: "skill", name: args.name };
  // Only the name that is shown tells where a server's name ends.
  const named =
    /^(?<tool>\S+) \((?<server>.+) MCP Server\)$/.exec(displayName) ?? /^mcp_(?<server>[^_]+)_(?<tool>.+)$/.exec(name);
  const { server, tool } = named?.groups ?? {};
  return server && tool ? mcpTool(server, tool, args) : { kind: "other" };
}

export function responseOf({ id, result }: ToolCall): { text: string; isError: boolean } {
  const responses = partsOf(result).flatMap(({ functionResponse }) => functionResponse ?? []);
  const { output, error } = (responses.find((response) => response.id === id) ?? responses[0])?.response ?? {};
  const text = error ?? output;
  return { text: typeof text === "string" ? text.replace(ENVELOPE, "") : "", isError: error !== undefined };
}

/** The fields are read from the end, so that a command which prints such a line is not mistaken. */
function commandResult(text: string): Result {
  let output = text.replace(BEFORE_OUTPUT, "");
  const fields = new Map<string, string>();
  for (;;) {
    const [line, name = "", value = ""] = LAST_FIELD.exec(output.slice(-500)) ?? [];
    if (!line || fields.has(name) || (name === "Error" && value !== "(none)")) break;
    fields.set(name, value);
    output = output.slice(0, -line.length);
  }
  if (!/^(?:0|\(none\))$/.test(fields.get("Signal") ?? "0")) return UNKNOWN;
  return exited(Number.parseInt(fields.get("Exit Code") ?? "0", 10) || 0, output);
}

/** Undefined while the call has not ended, and for one that makes no step. */
export function resultOf(call: ToolCall, { kind }: Tool): Result | undefined {
  if (kind === "other") return undefined;
  const { text, isError } = responseOf(call);
  const isFailure = isError || call.status === "error";
  // A "no" to the client's question and a stop by Escape have one status, and differ only in their reason.
  if (call.status === "cancelled") return BY_PERSON.test(text) ? refused("person", text) : UNKNOWN;
  if (isFailure && BY_HOOK.test(text)) return refused("hook", text.replace(BY_HOOK, ""));
  if (isFailure && REFUSAL.test(text)) return refused(BY_PERSON.test(text) ? "person" : undefined, text);
  if (!call.result && call.status !== "success" && !isFailure) return undefined;
  if (kind !== "shell") return isFailure ? { status: "error", output: text } : DONE;
  if (NO_RESULT.test(text)) return UNKNOWN;
  if (BEFORE_OUTPUT.test(text)) return commandResult(text);
  if (isFailure) return VOID;
  // Long output is cut, summarised or masked, and then only its end may be as it was.
  const code = /^\[?Exit Code: (-?\d+)\]?$/m.exec(text.slice(-500))?.[1];
  if (code !== undefined) return exited(Number(code), text);
  return text === "" ? UNKNOWN : { status: "finished", output: text };
}
