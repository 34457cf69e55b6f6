// Reads other programs' files. One that is missing or unreadable counts as empty: most people lack most hosts.
import { type Dirent, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export function textAt(...path: string[]): string | undefined {
  try {
    const file = join(...path);
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

export function entriesAt(...path: string[]): Dirent[] {
  try {
    return readdirSync(join(...path), { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Sorted. */
export function namesAt(folder: string, { recursive = false } = {}): string[] {
  try {
    return readdirSync(folder, { recursive, encoding: "utf8" }).sort();
  } catch {
    return [];
  }
}

/** The paths of the JSON and JSON Lines files at any depth, of those whose path within the folder is wanted. */
export function transcriptsIn(folder: string, isWanted: (name: string) => boolean): string[] {
  const names = namesAt(folder, { recursive: true }).filter((name) => /\.jsonl?$/.test(name) && isWanted(name));
  return names.map((name) => join(folder, name));
}
