// Copilot CLI's tools and their results, in the terms that all hosts share.

import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { names } from "../../../text/word-list.ts";
import type { Result, Tool } from "../../events.ts";
import { exited, mcpTool, patchTool, refused, shellNamed, shellTool, UNKNOWN, VOID } from "../../reading/tools.ts";
import type { Data } from "./format.ts";

export const RETURNS_REPORT = /^(?:task|read_agent|update_todo|sql)$/;
const NO_STEP = names(`view grep rg glob lsp show_file web_fetch web_search fetch_copilot_cli_documentation task
  read_agent write_agent list_agents task_complete ask_user exit_plan_mode report_intent sql session_store_sql
  update_todo store_memory vote_memory tool_search_tool tool_search_tool_regex read_bash write_bash stop_bash
  list_bash read_powershell write_powershell stop_powershell list_powershell`);
/** By a tool's name, or by the `command` of the one editor that older clients had. */
const FILE_TOOLS = new Map<unknown, "edit" | "write">([
  ["create", "write"],
  ["edit", "edit"],
  ["str_replace", "edit"],
  ["insert", "edit"],
]);

/** What a hook adds comes after it. */
const EXIT_LINE = /\n?<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>(?=\s*$|\n\n)/g;
const JOB = /<(?:command (?:started in [\w ]*?)?with (?:shellId|sessionId|id)|shellId): ([^\s>]+)[^\n]*>(?=\s*$|\n\n)/;
/** Only a preview follows. */
const CUT = /^Output too large to read at once.*?\nPreview[^\n]*\n/s;
const BY_HOOK = /^Denied by \w+ hook:?\s*/;
const BY_PERSON = /^The user rejected this tool call\.?(?: User feedback: (.+))?/s;
const MISUSE = /^(?:"\w+": |Multiple validation errors|Invalid input|Tool '.*' does not exist)/;

/** Nothing for a tool that is not known. `usual` is the shell in which the person's own commands run. */
export function toolOf(data: Data, usual: WindowsShell | undefined): Tool | undefined {
  const { toolName: name = "", mcpServerName: server, mcpToolName } = data;
  const input: Record<string, unknown> = Object(data.arguments);
  const { command, path, skill } = input;
  if (server) return mcpTool(server, mcpToolName ?? name, input);
  if (/^(?:bash|powershell|local_shell)$/.test(name)) {
    const shell = name === "local_shell" ? usual : shellNamed(name);
    return typeof command === "string" ? shellTool(command, undefined, input.description, shell) : { kind: "other" };
  }
  if (name === "apply_patch") return patchTool(String(input.input ?? input.patch ?? data.arguments));
  if (name === "skill") return typeof skill === "string" ? { kind: "skill", name: skill } : { kind: "other" };
  const isEditor = name === "str_replace_editor";
  const kind = FILE_TOOLS.get(isEditor ? command : name);
  if (kind && typeof path === "string") return { kind, paths: [path] };
  return kind || isEditor || NO_STEP.has(name) ? { kind: "other" } : undefined;
}

function failureOf({ message = "", code }: NonNullable<Data["error"]>): Result {
  if (BY_HOOK.test(message)) return refused("hook", message.replace(BY_HOOK, ""));
  const rejection = BY_PERSON.exec(message);
  if (rejection || code === "rejected") return { ...refused("person", message), said: rejection?.[1] };
  if (code === "denied") return refused(undefined, message);
  if (MISUSE.test(message)) return VOID;
  const output = message.replace(/^MCP server '[^']*': /, "");
  return /^(?:timeout|aborted|cancelled)$/.test(code ?? "") ? UNKNOWN : { status: "error", output };
}

/** The flag says only that the tool ran. A command's exit code is in a field, or from older clients in the text. */
export function resultOf({ success, error = {}, result, shellExecution }: Data): Result {
  if (!success) return failureOf(error);
  const text = result?.content ?? "";
  const last = [...text.matchAll(EXIT_LINE)].at(-1);
  const code = shellExecution?.exitCode ?? (last && Number(last[1]));
  if (code !== undefined)
    return { ...exited(code, text.slice(0, last?.index).replace(CUT, "")), isCut: CUT.test(text) };
  return JOB.test(text) ? UNKNOWN : { status: "finished", output: text };
}

/** The shell of which a result tells. A command that goes on in the background is asked about by it. */
export function jobOf({ result }: Data): string | undefined {
  return JOB.exec(result?.content ?? "")?.[1];
}
