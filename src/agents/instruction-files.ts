// Files such as AGENTS.md, in which a project keeps what its agents should know, and which of them each host reads.
import { dirname, join, resolve } from "node:path";
import { unique } from "../../vault-schema/tally.ts";
import { textAt } from "../hosts/disk.ts";
import { HOSTS, type HostName } from "../hosts/index.ts";

/** From a project's root. */
export const PROJECT_FILES = unique(
  Object.values(HOSTS).flatMap((host) => host.instructionFiles?.choices.flat() ?? []),
);
/** Those that a team commits, the most widely read first. */
export const SHARED_FILES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];

const IMPORT = /(?<=^|\s)@([\w./-]+\.md)\b/g;
const NOT_PROSE = /```[\s\S]*?```|`[^`\n]*`|<!--[\s\S]*?-->/g;
/** Hosts follow imports no deeper. */
const IMPORT_DEPTH = 4;

export type ReadFile = (path: string) => string | undefined;

function withImports(path: string, read: ReadFile, depth: number): string[] {
  const text = read(path);
  if (text === undefined) return [];
  const imports = depth > 0 ? [...text.replace(NOT_PROSE, "").matchAll(IMPORT)] : [];
  const paths = unique(imports.map(([, name = ""]) => resolve(dirname(path), name)));
  return [text, ...paths.flatMap((imported) => withImports(imported, read, depth - 1))];
}

/** The texts that a host puts before its model in this project. */
export function instructionsOf(host: HostName, root: string, read: ReadFile = textAt): string[] {
  const { choices = [], followsImports, mostBytes } = HOSTS[host].instructionFiles ?? {};
  const textsOf = (names: string[]): string[] =>
    names.flatMap((name) => withImports(join(root, name), read, followsImports ? IMPORT_DEPTH : 0));
  const texts = choices.map(textsOf).find((found) => found.length > 0) ?? [];
  return texts.map((text) => Buffer.from(text).toString("utf8", 0, mostBytes));
}
