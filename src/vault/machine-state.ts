// What holds for this machine alone and cannot be derived again. It lies beside the lock, where git never sees it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "./files.ts";
import { gitFolder } from "./git.ts";
import { OWN_FOLDER, type Vault } from "./vault.ts";

export type Located = Pick<Vault, "dir">;

export function statePath({ dir }: Located, ...name: string[]): string {
  return join(gitFolder(dir), OWN_FOLDER, ...name);
}

/** False until the first write has made the folder a vault. Nothing may be put into it before. */
export function hasState(vault: Located): boolean {
  return existsSync(statePath(vault));
}

/** Nothing for a file that is missing or damaged. */
export function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Leaves a file that says the same untouched, so that its stamp holds. */
export function writeJson(path: string, value: unknown): void {
  const text = JSON.stringify(value);
  if (JSON.stringify(readJson(path)) !== text) writeAtomic(path, text, { mode: 0o600 });
}
