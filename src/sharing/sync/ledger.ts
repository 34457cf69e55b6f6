// The ledgers add up. An episode is known by its id, since its path follows its title and its project.
import { isEditedEntry, ledgerId, parseEpisode } from "../../../vault-schema/ledger-entry.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { enriches, supersedes, type Version } from "../../capture/versions.ts";
import type { Notice } from "../../scanning/notice.ts";
import { linesBeyond, splitLines } from "../../text/merge-lines.ts";
import { changedSide, keysOf, mapSides, type Sides, sidesAt } from "../../text/sides.ts";
import { fileOf, type Tree, type TreeFile, textOf } from "../../vault/trees.ts";
import { mergeTextFiles } from "./lines.ts";
import { groupFiles, isSameTree, type Load } from "./sides.ts";

interface Entry {
  path: string;
  file: TreeFile;
  version: Version | undefined;
  isEdited: boolean;
}

function readEntry([path, file]: [string, TreeFile]): Entry {
  const text = textOf(file);
  return { path, file, version: ifReadable(() => parseEpisode(path, text)), isEdited: isEditedEntry(text) };
}

function isLonger({ version }: Entry, other: Entry): boolean {
  return !!version && (!other.version || supersedes(version, other.version));
}

/** More detail alone is no reason to change an entry that a person edited. */
function addsWork(entry: Entry, other: Entry): boolean {
  return isLonger(entry, other) && !(entry.version && other.version && enriches(entry.version, other.version));
}

/** As in a scan: what a person edited stands, and else the longer version. */
function byPrecedence(a: Entry, b: Entry): number {
  const longer = Number(isLonger(b, a)) - Number(isLonger(a, b));
  return Number(b.isEdited) - Number(a.isEdited) || longer || (a.file.blob + a.path < b.file.blob + b.path ? -1 : 1);
}

/** In the entry itself, so that `forget` takes it along. Readers pass over a section that they do not know. */
function withLinesOf(file: TreeFile, other: TreeFile): TreeFile {
  const own = splitLines(textOf(file));
  const known = own.map((line) => line.replace(/^> /, ""));
  const lines = linesBeyond(splitLines(textOf(other)), [...own, ...known]).filter(
    (line) => !line.startsWith("checksum:"),
  );
  if (lines.length === 0) return file;
  return fileOf([...own, "", "## On another machine", "", ...lines.map((line) => `> ${line}`), ""].join("\n"));
}

function resolve(versions: Sides<Tree | undefined>, notices: Notice[]): [string, TreeFile][] {
  const [base] = versions.base?.values() ?? [];
  const entries = [...(versions.ours ?? []), ...(versions.theirs ?? [])].map(readEntry);
  const changed = entries.filter(({ file }) => file.blob !== base?.blob);
  // One side removed it, and the other only moved it.
  if (changed.length === 0 && !(versions.ours && versions.theirs)) return [];
  const [best, ...rest] = (changed.length > 0 ? changed : entries).sort(byPrecedence) as [Entry, ...Entry[]];
  let { file } = best;
  for (const other of rest.filter((entry) => entry.isEdited || addsWork(entry, best))) {
    const merged = mergeTextFiles({ base, ours: file, theirs: other.file });
    const kept = merged ?? withLinesOf(file, other.file);
    if (!merged && kept !== file) {
      notices.push({ kind: "conflict", path: best.path, reason: "the other machine's lines are at its end" });
    }
    file = kept;
  }
  return [[best.path, file]];
}

export function mergeLedger(trees: Sides<Tree>, load: Load, notices: Notice[]): Tree {
  const byId = mapSides(trees, (tree) => groupFiles(tree, ledgerId));
  const merged: Tree = new Map();
  const contested: Sides<Tree | undefined>[] = [];
  for (const id of keysOf(byId)) {
    const versions = sidesAt(byId, id);
    const side = changedSide(versions, isSameTree);
    if (!side) contested.push(versions);
    else for (const [path, file] of versions[side] ?? []) merged.set(path, file);
  }
  load(contested.flatMap((versions) => Object.values(versions).flatMap((tree) => [...(tree?.values() ?? [])])));
  for (const [path, file] of contested.flatMap((versions) => resolve(versions, notices))) merged.set(path, file);
  return merged;
}
