// Two vaults become one, as data. There is always a result: no conflict is left for git or the person to clear first.
import { posix } from "node:path";
import { ledgerId } from "../../../vault-schema/ledger-entry.ts";
import type { Notice } from "../../scanning/notice.ts";
import { mapSides, type Sides } from "../../text/sides.ts";
import type { Tree } from "../../vault/trees.ts";
import type { Past } from "./contest.ts";
import { besidePath, mergeFiles } from "./files.ts";
import { ownerOf } from "./item.ts";
import { mergeLedger } from "./ledger.ts";
import { mergeLessons, placeLessons } from "./lessons.ts";
import type { Load } from "./sides.ts";

export interface Merged {
  tree: Tree;
  /** Further files, with the texts that lost a conflict. */
  asides: Tree;
  notices: Notice[];
}

/** One machine may have a file where the other has a folder. */
function makeRoomForFolders(tree: Tree, notices: Notice[]): void {
  const folders = new Set([...tree.keys()].map((path) => posix.dirname(path)));
  // A set is also walked through what is added on the way, so this climbs to the root.
  for (const folder of folders) folders.add(posix.dirname(folder));
  for (const path of folders) {
    const file = tree.get(path);
    if (!file) continue;
    tree.delete(path);
    tree.set(besidePath(path, file), file);
    notices.push({
      kind: "conflict",
      path: besidePath(path, file),
      reason: `${path} is a folder on the other machine`,
    });
  }
}

/** The base is empty for two vaults that began apart. */
export function mergeVaults(trees: Sides<Tree>, load: Load, past: Past): Merged {
  const notices: Notice[] = [];
  const { outcomes, handled } = mergeLessons(trees, load, past);
  const isOther = (path: string): boolean => !ledgerId(path) && !handled.has(ownerOf(path) ?? "");
  const others = mapSides(trees, (tree): Tree => new Map([...tree].filter(([path]) => isOther(path))));
  const tree = mergeFiles(others, load, notices);
  const asides = placeLessons(outcomes, tree, notices);
  for (const [path, file] of mergeLedger(trees, load, notices)) tree.set(path, file);
  makeRoomForFolders(tree, notices);
  return { tree, asides, notices };
}
