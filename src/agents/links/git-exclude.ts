// Our lines in a repository's `info/exclude`, which hides files from git without changing the project.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ifPresent, replaceFile } from "../../vault/files.ts";
import { excludePattern } from "../../vault/git.ts";
import { fileKey } from "../../vault/stamp.ts";
import type { MachineRecord } from "../connections.ts";
import { createFolder } from "./created-folders.ts";

/** A pattern for exactly this path. */
export function excludeLine(root: string, path: string): string {
  return excludePattern(relative(root, path).split(sep).join("/"));
}

/** The block stands first, so that taking it out gives back the file however that ended. Each vault has its own. */
export function writeExcludes(record: MachineRecord, repository: string, lines: string[], live: string[]): void {
  if (!existsSync(repository)) return;
  const path = join(repository, "info", "exclude");
  // Byte for byte, whatever the file's encoding.
  const before = ifPresent(() => readFileSync(path, "latin1")) ?? "";
  const keys = live.map(fileKey);
  const ours = new RegExp(`^# wellworn (${keys.join("|")}) begin\\r?\\n[^]*?^# wellworn \\1 end(?:\\r?\\n|$)`, "gm");
  const block = [`# wellworn ${keys[0]} begin`, ...new Set(lines.toSorted()), `# wellworn ${keys[0]} end`, ""];
  const added = lines.length > 0 ? Buffer.from(block.join("\n")).toString("latin1") : "";
  const rest = before.replace(ours, "");
  if (added + rest === before || (added !== "" && before.includes(added))) return;
  if (added + rest === "") {
    rmSync(path);
    return;
  }
  createFolder(record, dirname(path));
  replaceFile(path, Buffer.from(added + rest, "latin1"), 0o644);
}
