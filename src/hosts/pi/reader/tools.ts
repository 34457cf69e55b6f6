// Pi's tools and their results, in the terms that all hosts share.
import type { Result, Tool } from "../../events.ts";
import { readingTool } from "../../reading/skill-file.ts";
import { exited, mcpTool, refused, shellNamed, shellTool, UNKNOWN, VOID } from "../../reading/tools.ts";
import { type Block, commandEnding } from "./format.ts";

const SHELL = /^(?:bash|powershell)$/;
/** A script's calls are listed with its result. */
const NO_STEP = /^(?:grep|find|ls|codemode|tool_search|(?:list|read)_mcp_resource\w*)$/;
const MISUSE = /^(?:Validation failed for tool|Tool \S+ not found)/;
const NO_RESULT = /^(?:(?:Operation|Command) aborted|Command (?:timed out after|terminated without))/m;

/** Nothing for a tool that is not known, such as an extension's. */
export function toolOf({ name = "", arguments: input = {} }: Block): Tool | undefined {
  const { command, path } = input;
  const other = { kind: "other" } as const;
  if (SHELL.test(name))
    return typeof command === "string" ? shellTool(command, undefined, undefined, shellNamed(name)) : other;
  if (name === "edit" || name === "write") return typeof path === "string" ? { kind: name, paths: [path] } : other;
  if (name === "read") return readingTool(path);
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  if (server && tool) return mcpTool(server, tool, input);
  return NO_STEP.test(name) ? other : undefined;
}

export function resultOf(name: string, isError: boolean, text: string): Result {
  if (!isError) return { status: "ok", output: text };
  if (MISUSE.test(text)) return VOID;
  const { exitCode, output } = commandEnding(text);
  if (SHELL.test(name) && exitCode !== undefined) return exited(exitCode, output);
  if (NO_RESULT.test(text)) return UNKNOWN;
  if (!SHELL.test(name)) return { status: "error", output: text };
  // Pi asks nobody. A command that never ran was stopped by an extension, which may have asked the person.
  return /\bby (?:the )?user\b/i.test(text) ? refused("person", text) : refused("hook", text);
}
