// Reading what is not ours. What is missing, closed to us or no plain file tells an agent nothing, and so tells us nothing.
import { type Dirent, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export function textAt(...path: string[]): string | undefined {
  try {
    return statSync(join(...path)).isFile() ? readFileSync(join(...path), "utf8") : undefined;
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

export function namesAt(folder: string): string[] {
  return entriesAt(folder)
    .map(({ name }) => name)
    .sort();
}
