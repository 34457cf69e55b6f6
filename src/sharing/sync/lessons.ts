// Drafts, skills and the archive. Only those that a side has changed are read.

import { stem } from "../../../vault-schema/layout.ts";
import { freeName } from "../../../vault-schema/names.ts";
import type { Notice } from "../../scanning/notice.ts";
import { keysOf, mapSides, type Sides, sidesAt } from "../../text/sides.ts";
import type { Tree } from "../../vault/trees.ts";
import { type ContestResult, type Past, resolveItem } from "./contest.ts";
import { withJoinedLines, withoutLostLines } from "./handbooks.ts";
import { filesOfItem, folderOf, type Item, ownerOf, type ReadItem, readItem, renamed } from "./item.ts";
import { pairItems } from "./pairing.ts";
import { groupFiles, isSameTree, type Load } from "./sides.ts";

export interface MergedLessons {
  outcomes: ContestResult[];
  /** The notes that the outcomes replace, with their files. What cannot be read is left to be merged as files. */
  handled: Set<string>;
}

export function mergeLessons(trees: Sides<Tree>, load: Load, past: Past): MergedLessons {
  const groups = mapSides(trees, (tree) => groupFiles(tree, ownerOf));
  const changed = [...keysOf(groups)].filter((path) => {
    const { base, ours, theirs } = sidesAt(groups, path);
    return !isSameTree(ours, theirs) || !isSameTree(base, ours);
  });
  load(changed.flatMap((path) => Object.values(groups).flatMap((side) => [...(side.get(path)?.values() ?? [])])));
  const items: Sides<ReadItem[]> = { base: [], ours: [], theirs: [] };
  const handled = new Set<string>();
  for (const path of changed) {
    const files = sidesAt(groups, path);
    const base = files.base && readItem(path, files.base);
    const read = mapSides(files, (tree) => tree && (isSameTree(tree, files.base) ? base : readItem(path, tree)));
    if (
      (files.ours && !read.ours) ||
      (files.theirs && !read.theirs) ||
      (files.base && !base && !(read.ours && read.theirs))
    )
      continue;
    handled.add(path);
    for (const side of ["base", "ours", "theirs"] as const) if (read[side]) items[side].push(read[side]);
  }
  const outcomes = pairItems(items).map((versions) => resolveItem(withJoinedLines(versions), past));
  return { outcomes: withoutLostLines(outcomes, items), handled };
}

function nameOf({ path }: Item): string {
  return path.endsWith("/SKILL.md") ? folderOf(path).replace(/.*\//, "") : stem(path);
}

/**
 * Adds the outcomes to the other files. Where two want one name, the remote's keeps it, as they come first. The texts
 * that were set aside are returned apart.
 */
export function placeLessons(outcomes: ContestResult[], tree: Tree, notices: Notice[]): Tree {
  const taken = new Set([...tree.keys()].flatMap((path) => ownerOf(path)?.toLowerCase() ?? []));
  function place(item: Item, into: Tree): Item {
    const isTaken = (name: string): boolean =>
      taken.has((name === nameOf(item) ? item : renamed(item, name)).path.toLowerCase());
    const name = freeName(nameOf(item), isTaken);
    const placed = name === nameOf(item) ? item : renamed(item, name);
    taken.add(placed.path.toLowerCase());
    for (const [path, file] of filesOfItem(placed)) into.set(path, file);
    return placed;
  }
  for (const { item, isOverruled } of outcomes) {
    if (!item) continue;
    const { path } = place(item, tree);
    if (path !== item.path && !path.startsWith("archive/")) {
      notices.push({ kind: "renamed", path, reason: `the name ${nameOf(item)} was taken on the other machine` });
    }
    if (isOverruled)
      notices.push({ kind: "overruled", path, reason: "it is no longer a skill, as you decided on one machine" });
  }
  const asides: Tree = new Map();
  for (const { item, aside } of outcomes) {
    if (!item || !aside) continue;
    const reason = `both machines changed ${nameOf(item)}; this is the other text`;
    notices.push({ kind: "conflict", path: place(aside, asides).path, reason });
  }
  return asides;
}
