import { isSameFile, type Tree, type TreeFile } from "../../vault/trees.ts";

/** Gives files their `content`. Each call is one of git, so files are asked for together. */
export type Load = (files: (TreeFile | undefined)[]) => void;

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
