import { readdirSync } from "node:fs";
import { join } from "node:path";

/** Sorted, and empty for a folder that cannot be listed: most people lack most hosts. */
export function namesIn(folder: string, { recursive = false } = {}): string[] {
  try {
    return readdirSync(folder, { recursive, encoding: "utf8" }).sort();
  } catch {
    return [];
  }
}

/** The paths of the JSON and JSON Lines files at any depth, of those whose path within the folder is wanted. */
export function transcriptsIn(folder: string, isWanted: (name: string) => boolean): string[] {
  const names = namesIn(folder, { recursive: true }).filter((name) => /\.jsonl?$/.test(name) && isWanted(name));
  return names.map((name) => join(folder, name));
}
