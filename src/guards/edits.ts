// Which files a tool call changes.
import type { Tool } from "../hosts/events.ts";
import { parseShell } from "../steps/shell/parse.ts";
import { everyCommand } from "../steps/shell/simple-command.ts";
import { isScratch } from "../steps/shell/written-files.ts";
import { mayWrite } from "./may-write.ts";

const PROSE = /\.(?:mdx?|markdown|txt|rst|adoc)$|(?:^|\/)(?:COMMIT_\w+|README|CHANGELOG|LICENSE|\.gitignore)$/i;

export function filesChangedBy(tool: Tool): string[] {
  if ("paths" in tool) return tool.paths;
  if (tool.kind !== "shell" || !mayWrite(tool.command)) return [];
  return everyCommand(parseShell(tool.command, tool.shell).commands)
    .flatMap(({ writes }) => writes)
    .filter((path) => !isScratch(path));
}

export function changesCode(tool: Tool): boolean {
  return filesChangedBy(tool).some((path) => !PROSE.test(path));
}
