// Lists a skill's folder, in which a person or a script may have left anything.
import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "./files.ts";

/** Folders that a tool fills, often with many thousands of files. */
export const DEPENDENCIES = /(?:^|\/)(?:__pycache__|node_modules|\.?venv|\.git)\//;
/** What opening a folder or running a script leaves in it, and nobody misses. */
export const DEBRIS = /(?:^|\/)(?:__pycache__\/|(?:\.DS_Store|Thumbs\.db|desktop\.ini|\.wellworn-copy)$)/;
const EDITORS_FILE = /(?:~|\.sw[a-p]|\.tmp|\.bak|\.orig)$|(?:^|\/)(?:4913|\.#[^/]*|#[^/]*#)$/;

export function isLitter(path: string): boolean {
  return DEBRIS.test(path) || EDITORS_FILE.test(path);
}

/** Whether a path, or a folder above it, is one of these. A folder's path ends in a slash. */
export function isAmong(path: string, paths: { has: (path: string) => boolean }): boolean {
  return paths.has(path) || [...path.matchAll(/\//g)].some(({ index }) => paths.has(path.slice(0, index + 1)));
}

export function pathsOf(files: { path: string }[] = []): Set<string> {
  return new Set(files.map(({ path }) => path));
}

/**
 * Sorted paths from `folder`. A folder of dependencies, one among `closed` and one that cannot be opened are not
 * entered, and are listed with a slash at the end. Links are listed and not followed.
 */
export function entriesOf(folder: string, closed = new Set<string>(), inner = ""): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(join(folder, inner), { withFileTypes: true });
  } catch (error) {
    if (!errorCode(error)) throw error;
    return inner ? [inner] : [];
  }
  return entries
    .flatMap((entry) => {
      if (!entry.isDirectory()) return inner + entry.name;
      const path = `${inner}${entry.name}/`;
      return DEPENDENCIES.test(path) || closed.has(path) ? path : entriesOf(folder, closed, path);
    })
    .sort();
}
