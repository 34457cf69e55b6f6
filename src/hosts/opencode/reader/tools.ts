// OpenCode's tools and their results, in the terms that all hosts share.

import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { anyOf } from "../../../tools/index.ts";
import type { Result, Tool } from "../../events.ts";
import { DONE, exited, mcpTool, patchTool, refused, shellTool, UNKNOWN, VOID } from "../../reading/tools.ts";
import type { Part, ToolState } from "./format.ts";

/** The client's own tools that make no step, and those that do when they lack their arguments. */
const BUILT_IN = anyOf([
  /^(?:read|glob|grep|list|webfetch|websearch|codesearch|lsp|question|batch|invalid|execute)$/,
  /^(?:task|subagent|todo(?:write|read)|(?:plan|lsp|task|repo)_\w+|\w+_mcp_resource\w*|opencode[._].+)$/,
  /^(?:bash|shell|write|edit|multiedit|(?:apply_)?patch|skill)$/,
]);
export const RETURNS_REPORT = /^(?:task|subagent|todowrite|todoread)$/;
const REFUSAL = /^(?:Error: )?The user (?:rejected permission|has specified a rule|dismissed|declined)/;
/** OpenCode 2 gives any other refusal the words that the person typed. */
const BY_RULE = /specified a rule|^Permission denied|^This non-interactive run/;
const ABORTED = /^Tool execution (?:aborted|(?:was )?interrupted)/;
const NOTES = /<(?:bash_|shell_)?metadata>\n[^<]*(?:terminated command|User aborted)/;
/** The client's word for silence, and what our plugin appends. */
const NOT_PRINTED = /^\(no output\)|\n\nWellworn (?:knows this error|asks:).*/gs;

/** Nothing for a tool that is not known. */
export function toolOf({ tool: name = "", state }: Part, shell: WindowsShell | undefined): Tool | undefined {
  const input = state?.input ?? {};
  const { command, workdir, description, filePath = input.path, patchText, name: skill = input.id } = input;
  if ((name === "bash" || name === "shell") && typeof command === "string")
    return shellTool(command, workdir, description, shell);
  if (/^(?:write|edit|multiedit)$/.test(name) && typeof filePath === "string") {
    return { kind: name === "write" ? "write" : "edit", paths: [filePath] };
  }
  if (/^(?:apply_)?patch$/.test(name) && typeof patchText === "string") return patchTool(patchText);
  if (name === "skill" && typeof skill === "string") return { kind: "skill", name: skill };
  if (BUILT_IN.test(name)) return { kind: "other" };
  // An MCP tool is named `server_tool`, or in a script `server.tool`.
  const [, server, tool] = /^([^.]+)\.(.+)$/.exec(name) ?? /^([^_]+)_(.+)$/.exec(name) ?? [];
  return server && tool ? mcpTool(server, tool, input) : undefined;
}

function refusalIn({ error = "", errorType }: ToolState): Result | undefined {
  const isWorded = REFUSAL.test(error);
  if (!isWorded && errorType !== "permission.rejected") return undefined;
  if (BY_RULE.test(error)) return refused(undefined, error);
  return { ...refused("person", error), said: isWorded ? /following feedback: (.+)/s.exec(error)?.[1] : error };
}

/** Undefined while the call has not ended. */
export function resultOf(state: ToolState, { kind }: Tool): Result | undefined {
  const { status, output = "", error = "", metadata } = state;
  if (status === "error") {
    const refusal = refusalIn(state);
    if (refusal) return refusal;
    if (metadata?.interrupted || ABORTED.test(error)) return UNKNOWN;
    return kind === "shell" ? VOID : { status: "error", output: error };
  }
  if (status !== "completed") return undefined;
  if (kind !== "shell") return DONE;
  if (metadata?.exit === null || NOTES.test(output.slice(-600))) return UNKNOWN;
  const printed = output.replace(NOT_PRINTED, "");
  return metadata?.exit === undefined ? { status: "finished", output: printed } : exited(metadata.exit, printed);
}
