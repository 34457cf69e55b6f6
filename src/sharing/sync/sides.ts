import { isSameFile, type Tree, type TreeFile } from "../../vault/trees.ts";

export type Side = "ours" | "theirs";

/** One thing as this machine has it, as the remote has it, and as both last had it. */
export type Sides<T> = Record<Side | "base", T>;

/** What a merge settled in a way that the person should hear of. */
export interface Notice {
  kind: "conflict" | "overruled" | "renamed";
  /** Where to look. */
  path: string;
  reason: string;
}

/** Gives files their `content`. Each call is one of git, so files are asked for together. */
export type Load = (files: (TreeFile | undefined)[]) => void;

export function mapSides<T, U>(sides: Sides<T>, map: (value: T) => U): Sides<U> {
  return { base: map(sides.base), ours: map(sides.ours), theirs: map(sides.theirs) };
}

/** The side whose version stands. Nothing if both changed it, each in its own way. */
export function changedSide<T>({ base, ours, theirs }: Sides<T>, isSame: (a: T, b: T) => boolean): Side | undefined {
  if (isSame(ours, theirs) || isSame(base, theirs)) return "ours";
  return isSame(base, ours) ? "theirs" : undefined;
}

export function keysOf<K>({ base, ours, theirs }: Sides<Map<K, unknown>>): Set<K> {
  return new Set([...theirs.keys(), ...ours.keys(), ...base.keys()]);
}

export function sidesAt<K, T>(maps: Sides<Map<K, T>>, key: K): Sides<T | undefined> {
  return mapSides(maps, (map) => map.get(key));
}

export function isSameTree(a: Tree | undefined, b: Tree | undefined): boolean {
  return a?.size === b?.size && [...(a ?? [])].every(([path, file]) => isSameFile(file, b?.get(path)));
}

/** The files of a tree in groups. A file with no key is in none. */
export function groupFiles(tree: Tree, keyOf: (path: string) => string | undefined): Map<string, Tree> {
  const groups = new Map<string, Tree>();
  for (const [path, file] of tree) {
    const key = keyOf(path);
    if (key !== undefined) groups.set(key, (groups.get(key) ?? new Map()).set(path, file));
  }
  return groups;
}
