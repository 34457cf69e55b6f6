import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The result, or nothing if the path is not there. Every other failure is thrown. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function readText(...path: string[]): string | undefined {
  return ifPresent(() => readFileSync(join(...path), "utf8"));
}

/** Swap files, backups and hidden files. */
const EDITOR_LITTER = /^[.#~]|(~|\.sw[a-p]|\.tmp|\.bak|\.orig)$|^4913$/;

/** The files under a folder of `root`, as sorted paths from `root`. Links are listed and not followed. */
export function listFiles(root: string, folder: string, { hidden = false } = {}): string[] {
  const entries = ifPresent(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  return entries
    .filter(({ name }) => hidden || !EDITOR_LITTER.test(name))
    .flatMap((entry) => {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      return entry.isDirectory() ? listFiles(root, path, { hidden }) : path;
    })
    .sort();
}

interface AtomicOptions {
  mode?: number;
  /** Where the file is written before it is renamed. Beside it, unless that folder must never show a stray file. */
  temporary?: string;
}

/** A reader sees the old file or the new one, never a part. */
export function writeAtomic(path: string, content: string | Uint8Array, options: AtomicOptions = {}): void {
  const { mode = 0o644, temporary = `${path}.${process.pid}.tmp` } = options;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(temporary, content, { mode });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
