import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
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

interface Listing {
  hidden?: boolean;
  /** Paths from the root. That of a folder ends in a slash. */
  without?: Set<string> | undefined;
}

/** The files under a folder of `root`, as sorted paths from `root`. Links are listed and not followed. */
export function listFiles(root: string, folder: string, { hidden = false, without }: Listing = {}): string[] {
  const entries = ifPresent(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  return entries
    .filter(({ name }) => hidden || !EDITOR_LITTER.test(name))
    .flatMap((entry) => {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (without?.has(entry.isDirectory() ? `${path}/` : path)) return [];
      return entry.isDirectory() ? listFiles(root, path, { hidden, without }) : path;
    })
    .sort();
}

/** Removes the empty folders above a path, of which the first stays. A killed run may have removed some already. */
export function removeEmptyParents(dir: string, path: string): void {
  try {
    for (let folder = dirname(path); folder.includes("/"); folder = dirname(folder)) {
      ifPresent(() => rmdirSync(join(dir, folder)));
    }
  } catch {
    // The folder still holds something.
  }
}

export function movePath(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
    // From one disk to another, the copy gets its name only once it is whole.
    cpSync(from, `${to}.tmp`, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    renameSync(`${to}.tmp`, to);
    rmSync(from, { recursive: true });
  }
}

interface AtomicOptions {
  mode?: number;
  /** Where the file is written before it is renamed. Beside it, unless that folder must never show a stray file. */
  temporary?: string;
  /** Asked at the last moment before the rename. */
  onlyIf?: () => boolean;
}

/** A reader sees the old file or the new one, never a part. */
export function writeAtomic(path: string, content: string | Uint8Array, options: AtomicOptions = {}): void {
  const { mode = 0o644, temporary = `${path}.${process.pid}.tmp`, onlyIf = () => true } = options;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(temporary, content, { mode });
    if (onlyIf()) renameSync(temporary, path);
    else rmSync(temporary);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/**
 * For a file outside the vault, under a lock: through a link, with the permissions that it had, and on the disk before
 * it takes the old one's place. The temporary's name is always the same, so the next run takes up one that a kill left.
 */
export function replaceFile(path: string, content: string | Uint8Array, modeIfNew: number): void {
  const real = ifPresent(() => realpathSync(path)) ?? path;
  const mode = (statSync(real, { throwIfNoEntry: false })?.mode ?? modeIfNew) & 0o777;
  const temporary = `${real}.wellworn.tmp`;
  try {
    rmSync(temporary, { force: true });
    writeFileSync(temporary, content, { mode, flush: true });
    chmodSync(temporary, mode);
    renameSync(temporary, real);
  } finally {
    rmSync(temporary, { force: true });
  }
}
