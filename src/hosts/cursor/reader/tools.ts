// Cursor's tools, in the terms that all hosts share.

import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { names } from "../../../text/word-list.ts";
import type { Tool } from "../../events.ts";
import type { Block } from "../../reading/blocks.ts";
import { readingTool } from "../../reading/skill-file.ts";
import { mcpTool, patchTool, shellTool } from "../../reading/tools.ts";

const FILE_TOOLS = new Map<string, "edit" | "write">([
  ["Write", "write"],
  ["StrReplace", "edit"],
  ["Edit", "edit"],
  ["MultiEdit", "edit"],
  ["EditNotebook", "edit"],
  ["Delete", "edit"],
]);
const NO_STEP = names(`Glob Grep rg LS SemanticSearch ReadLints WebSearch WebFetch Await AwaitShell Task Subagent
  TodoWrite CreatePlan SwitchMode AskQuestion cursor-guide UpdateCurrentStep GetMcpTools ListMcpResources
  FetchMcpResource`);

/** Nothing for a tool that is not known. */
export function toolOf({ name = "", input = {} }: Block, shell: WindowsShell | undefined): Tool | undefined {
  const { command, server, toolName, path = input.target_notebook ?? input.file_path } = input;
  const kind = FILE_TOOLS.get(name);
  if (name === "Shell" && typeof command === "string") {
    return shellTool(command, input.working_directory, input.description, shell);
  }
  if (kind && typeof path === "string") return { kind, paths: [path] };
  if (name === "ApplyPatch") return patchTool(String(input.patch ?? input));
  if (name === "Read" || name === "ReadFile") return readingTool(path);
  if (name === "CallMcpTool" && typeof server === "string" && typeof toolName === "string") {
    // Cursor puts the settings from which a server comes before its name.
    return mcpTool(server.replace(/^user-/, ""), toolName, Object(input.arguments));
  }
  return kind || name === "Shell" || NO_STEP.has(name) ? { kind: "other" } : undefined;
}
