// `.cache/` holds only what can be derived again, so a missing, damaged or unwritable file is just a miss.

import {
  closeSync,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
} from "node:fs";
import { join, relative, sep } from "node:path";
import { CONFIG } from "../../vault-schema/layout.ts";
import { DAY } from "../../vault-schema/time.ts";
import { ifPresent, writeAtomic } from "./files.ts";

interface Located {
  dir: string;
}

export const BUILD = `build-${process.env.WELLWORN_BUILD ?? "source"}`;

/** Each build has a folder of its own, so that none trusts what other code derived. */
export function cachePath({ dir }: Located, name: string): string {
  return join(dir, ".cache", BUILD, name);
}

const CHECKSUM_LENGTH = 9;

/** A loop by itself: V8 compiles it while it runs, and would throw that away at any code after it. */
function mixWords(view: DataView, start: number, seed: number): number {
  let sum = seed;
  for (let at = start, end = view.byteLength; at < end; at += 4)
    sum = Math.imul(sum ^ view.getInt32(at, true), 0x01000193);
  return sum;
}

/**
 * A file's first line. Damage that leaves valid JSON would otherwise be believed, and written into drafts. This is
 * FNV-1a over words, since loading `node:zlib` or `node:crypto` would cost a hook a tenth of its time.
 */
function checksumOf(bytes: Buffer): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const odd = bytes.length % 4;
  const sum = mixWords(view, odd, bytes.length ^ (odd && bytes.readIntLE(0, odd)));
  return `${(sum >>> 0).toString(16).padStart(CHECKSUM_LENGTH - 1, "0")}\n`;
}

export function readCache<T>(vault: Located, name: string): T | undefined {
  try {
    const bytes = readFileSync(cachePath(vault, `${name}.json`));
    const json = bytes.subarray(CHECKSUM_LENGTH);
    return bytes.toString("latin1", 0, CHECKSUM_LENGTH) === checksumOf(json) ? JSON.parse(json.toString()) : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(vault: Located, name: string, value: unknown): void {
  // Looking at a vault that is not there yet must not create it.
  if (!existsSync(join(vault.dir, CONFIG))) return;
  try {
    const json = Buffer.from(JSON.stringify(value));
    writeAtomic(cachePath(vault, `${name}.json`), Buffer.concat([Buffer.from(checksumOf(json)), json]));
  } catch {
    // A read-only vault can still be read.
  }
}

/** Node 20's `force` does not forgive a file that stands where a folder above should be. */
export function removeCache(vault: Located, name: string): void {
  ifPresent(() => rmSync(cachePath(vault, name), { recursive: true, force: true }));
}

export interface Keyed<T> {
  key: string;
  value: T;
}

/** The value stored under `name`, if it was derived from the same `key`. */
export function readKeyed<T>(vault: Located, name: string, key: string): T | undefined {
  const stored = readCache<Keyed<T>>(vault, name);
  return stored?.key === key ? stored.value : undefined;
}

export function writeKeyed<T>(vault: Located, name: string, key: string, value: T): T {
  writeCache(vault, name, { key, value });
  return value;
}

export async function cached<T>(vault: Located, name: string, key: string, derive: () => T | Promise<T>): Promise<T> {
  return readKeyed<T>(vault, name, key) ?? writeKeyed(vault, name, key, await derive());
}

/**
 * One value for each item, derived only for those whose key is new. `load` gives the function that derives one, and is
 * not called unless it is needed.
 */
export async function cachedEach<Item, T>(
  vault: Located,
  name: string,
  items: Item[],
  keyOf: (item: Item) => string,
  load: () => Promise<(item: Item) => T>,
): Promise<T[]> {
  const [stored, keys] = [new Map(readCache<[string, T][]>(vault, name)), items.map(keyOf)];
  if (keys.every((key) => stored.has(key))) return keys.map((key) => stored.get(key) as T);
  const derive = await load();
  const values = items.map((item, index) => stored.get(keys[index] ?? "") ?? derive(item));
  writeCache(
    vault,
    name,
    keys.map((key, index) => [key, values[index]]),
  );
  return values;
}

function keyIn(file: string): string | undefined {
  const [descriptor, start] = [openSync(file, "r"), Buffer.alloc(200)];
  try {
    readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  return /^\w+\n\{"key":"([\w ]+)"/.exec(start.toString("latin1"))?.[1];
}

/** Tells whether anything is left. A folder's name may tell as much as a file, so none stays empty. */
function sweep(path: string, isKept: (file: string) => boolean): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const isLeft = stats?.isDirectory()
    ? readdirSync(path).filter((name) => sweep(join(path, name), isKept)).length > 0
    : stats?.isFile() === true && isKept(path);
  if (!isLeft) rmSync(path, { recursive: true, force: true });
  return isLeft;
}

/** Removes all of `.cache/`, but for the keyed values of this build for which `isKept` holds. */
export function keepCaches(vault: Located, isKept: (name: string, key: string) => boolean): void {
  sweep(join(vault.dir, ".cache"), (file) => {
    const name = /^(\w.*)\.json$/.exec(relative(cachePath(vault, ""), file).replaceAll(sep, "/"))?.[1];
    const key = name && ifPresent(() => keyIn(file));
    return !!name && !!key && isKept(name, key);
  });
}

/** Waits a week, since a plugin and a global install of two versions may take turns on one vault. */
export function dropOldCaches({ dir }: Located): void {
  for (const name of ifPresent(() => readdirSync(join(dir, ".cache"))) ?? []) {
    const path = join(dir, ".cache", name);
    if (!name.startsWith("build-") || name === BUILD) continue;
    if (Date.now() - statSync(path).mtimeMs > 7 * DAY) rmSync(path, { recursive: true, force: true });
  }
}
