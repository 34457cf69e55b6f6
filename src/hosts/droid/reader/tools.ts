// Droid's tools and their results, in the terms that all hosts share.

import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { names } from "../../../text/word-list.ts";
import type { Result, Tool } from "../../events.ts";
import { type Block, textOf } from "../../reading/blocks.ts";
import { exited, mcpTool, patchTool, refused, shellTool, UNKNOWN, VOID } from "../../reading/tools.ts";

export const RETURNS_REPORT = /^(?:Task|TaskOutput|TodoWrite)$/;
const FILE_TOOLS = new Map<string, "edit" | "write">([
  ["Create", "write"],
  ["Edit", "edit"],
  ["MultiEdit", "edit"],
]);
const NO_STEP = names(`Read LS Grep Glob WebSearch FetchUrl getIdeDiagnostics ToolSearch ConnectorSearch Task
  TaskOutput TaskStop TodoWrite AskUser ExitSpecMode WaitForScript UpgradeSessionModel RecommendMission ProposeMission
  ExitMissionPlanning StartMissionRun EndFeatureRun`);

const EXIT_LINE = /\n*\[Process exited with code (-?\w+)\]/g;
/** The client's own account of how a command ended. */
const SUMMARY =
  /^Command (?:completed successfully|failed \(exit code: \d+\)|not found\. The command .*|not executable\. Check .*)\n?/;
const NO_RESULT =
  /^(?:Background process started|Command (?:timed out|terminated by signal)|Tool execution was interrupted)/;
const MISUSE = /^(?:\w+ call rejected: |Invalid (?:input|parameters|arguments))/;

/** Nothing for a tool that is not known. */
export function toolOf({ name = "", input = {} }: Block, shell: WindowsShell | undefined): Tool | undefined {
  const { command, skill, file_path: path } = input;
  const kind = FILE_TOOLS.get(name);
  if (name === "Execute" && typeof command === "string") return shellTool(command, undefined, input.summary, shell);
  if (kind && typeof path === "string") return { kind, paths: [path] };
  if (name === "ApplyPatch") return patchTool(String(input.input ?? input.patch));
  if (name === "Skill" && typeof skill === "string") return { kind: "skill", name: skill };
  const [, server, tool] = /^(.+?)___(.+)$/.exec(name) ?? [];
  if (server && tool) return mcpTool(server, tool, input);
  return kind || name === "Execute" || name === "Skill" || NO_STEP.has(name) ? { kind: "other" } : undefined;
}

export function resultOf({ content, is_error }: Block, wasStoppedByHook: boolean): Result {
  const text = is_error ? textOf(content).replace(/^Error: /, "") : textOf(content);
  if (NO_RESULT.test(text)) return UNKNOWN;
  const exit = [...text.matchAll(EXIT_LINE)].at(-1);
  const output = text.slice(0, exit?.index).replace(SUMMARY, "");
  if (!is_error) return { status: "ok", output };
  if (exit) return Number(exit[1]) > 0 ? exited(Number(exit[1]), output) : UNKNOWN;
  if (wasStoppedByHook) return refused("hook", text);
  // Without a person to ask, the client cancels what its level of autonomy does not allow.
  if (/^tool execution cancelled/i.test(text)) return refused(text.includes("by user") ? "person" : undefined, text);
  if (MISUSE.test(text)) return VOID;
  return { status: "blocked", output: text.replace(/^MCP tool \S+ returned an error: /, "") };
}
