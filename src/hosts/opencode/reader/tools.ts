// OpenCode's tools and their results, in the terms that all hosts share.

import type { Result, Tool } from "../../events.ts";
import { DONE, exited, mcpTool, patchTool, refused, shellTool, UNKNOWN, VOID } from "../../reading/tools.ts";
import type { Part, ToolState } from "./format.ts";

/** An MCP tool is named `server_tool`. These are the client's own with such a name. */
const BUILT_IN = /^(?:apply_patch|plan_\w+|lsp_\w+|task_\w+|repo_\w+|\w+_mcp_resource\w*)$/;
export const RETURNS_REPORT = /^(?:task|todowrite|todoread)$/;
const REFUSAL = /^(?:Error: )?The user (?:rejected permission|has specified a rule|dismissed)/;
const ABORTED = /^Tool execution (?:aborted|was interrupted)/;
const NOTES = /<(?:bash_|shell_)?metadata>\n[^<]*(?:terminated command|User aborted)/;
/** The client's word for silence, and what our plugin appends. */
const NOT_PRINTED = /^\(no output\)|\n\nWellworn (?:knows this error|asks:).*/gs;

export function toolOf({ tool: name = "", state }: Part): Tool {
  const { command, workdir, description, filePath, patchText, name: skill } = state?.input ?? {};
  if ((name === "bash" || name === "shell") && typeof command === "string")
    return shellTool(command, workdir, description);
  if (/^(?:write|edit|multiedit)$/.test(name) && typeof filePath === "string") {
    return { kind: name === "write" ? "write" : "edit", paths: [filePath] };
  }
  if (/^(?:apply_)?patch$/.test(name) && typeof patchText === "string") return patchTool(patchText);
  if (name === "skill" && typeof skill === "string") return { kind: "skill", name: skill };
  const [, server, tool] = /^([^_]+)_(.+)$/.exec(name) ?? [];
  return server && tool && !BUILT_IN.test(name) ? mcpTool(server, tool, state?.input) : { kind: "other" };
}

/** Undefined while the call has not ended. */
export function resultOf({ status, output = "", error = "", metadata }: ToolState, { kind }: Tool): Result | undefined {
  if (status === "error") {
    if (REFUSAL.test(error))
      return {
        ...refused(error.includes("specified a rule") ? undefined : "person", error),
        said: /following feedback: (.+)/s.exec(error)?.[1],
      };
    if (metadata?.interrupted || ABORTED.test(error)) return UNKNOWN;
    return kind === "shell" ? VOID : { status: "error", output: error };
  }
  if (status !== "completed") return undefined;
  if (kind !== "shell") return DONE;
  if (metadata?.exit === null || NOTES.test(output.slice(-600))) return UNKNOWN;
  const printed = output.replace(NOT_PRINTED, "");
  return metadata?.exit === undefined ? { status: "finished", output: printed } : exited(metadata.exit, printed);
}
