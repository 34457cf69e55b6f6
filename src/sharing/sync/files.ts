// Files that are merged by their path alone.
import { CONFIG } from "../../../vault-schema/layout.ts";
import type { Notice } from "../../scanning/notice.ts";
import { linesBeyond, splitLines } from "../../text/merge-lines.ts";
import { changedSide, keysOf, mapSides, type Sides, sidesAt } from "../../text/sides.ts";
import { fileOf, isSameFile, type Tree, type TreeFile, textOf } from "../../vault/trees.ts";
import { mergeTextFiles } from "./lines.ts";
import { mergeSettings } from "./settings.ts";
import type { Load } from "./sides.ts";

type Versions = Sides<TreeFile | undefined>;

/** A change beats a removal. `contested` has the paths at which both sides have a changed file. */
export function mergeByPath(trees: Sides<Tree>): { merged: Tree; contested: Map<string, Versions> } {
  const [merged, contested] = [new Map<string, TreeFile>(), new Map<string, Versions>()];
  for (const path of keysOf(trees)) {
    const versions = sidesAt(trees, path);
    const side = changedSide(versions, isSameFile);
    const file = side ? versions[side] : (versions.ours ?? versions.theirs);
    if (file) merged.set(path, file);
    if (!side && versions.ours && versions.theirs) contested.set(path, versions);
  }
  return { merged, contested };
}

/** `notes.md` becomes `notes.conflict-1a2b3c4.md`. */
export function besidePath(path: string, { blob }: TreeFile): string {
  return path.replace(/(?<=[^/])(\.\w+)?$/, `.conflict-${blob.slice(0, 7)}$1`);
}

function resolve(path: string, versions: Versions, notices: Notice[]): TreeFile | undefined {
  const texts = mapSides(versions, textOf);
  if (path === CONFIG) return fileOf(mergeSettings(texts, notices));
  const merged = mergeTextFiles(versions);
  if (merged || !/^\.git(ignore|attributes)$/.test(path)) return merged;
  const { ours, theirs } = mapSides(texts, splitLines);
  return fileOf([...theirs, ...linesBeyond(ours, theirs), ""].join("\n"));
}

export function mergeFiles(trees: Sides<Tree>, load: Load, notices: Notice[]): Tree {
  const { merged, contested } = mergeByPath(trees);
  load([...contested.values()].flatMap((versions) => Object.values(versions)));
  for (const [path, versions] of contested) {
    const file = resolve(path, versions, notices);
    if (file) merged.set(path, file);
    else if (versions.theirs) {
      const beside = besidePath(path, versions.theirs);
      merged.set(beside, versions.theirs);
      notices.push({ kind: "conflict", path: beside, reason: `both machines changed ${path}; this is the other's` });
    }
  }
  return merged;
}
