// Two changed versions of a text become one, for a sync, an undo, or a revision whose skill has moved on.

import { diff3Merge } from "node-diff3";
import { CLASH_MARK } from "../../vault-schema/note-limits.ts";
import { changedSide, mapSides, type Sides } from "./sides.ts";

/** The time of a diff grows with the square of the lines that repeat. */
const MAX_LINES = 2000;
/** Closes a part of a text, so that its last blank lines count. */
const END = "\0";
const BULLET = /^(?:[-*+] |\s+\S|\s*$)/;

/** New items of one unordered list are all kept. Lines that go on with the block above come before a new block. */
function mergeInsertions(ours: string[], theirs: string[]): string[] | undefined {
  const isList = (lines: string[]): boolean =>
    /^[-*+] /.test(lines[0] ?? "") && lines.every((line) => BULLET.test(line));
  if (isList(ours) && isList(theirs)) return [...theirs, ...linesBeyond(ours, theirs)];
  if ((ours[0] === "") === (theirs[0] === "")) return undefined;
  const [first, second] = ours[0] === "" ? [theirs, ours] : [ours, theirs];
  if (linesBeyond(first, second).length === 0) return second;
  return linesBeyond(second, first).length === 0 ? first : [...first, ...second];
}

/** One side only added lines after those that the other side reworded or removed. */
function mergeAppended(base: string[], longer: string[], other: string[]): string[] | undefined {
  const added = longer.slice(base.length);
  const isAppended = added.length > 0 && base.every((line, index) => line === longer[index]);
  const isNew = linesBeyond(added, other).length === linesBeyond(added, []).length;
  return isAppended && isNew && other.length <= base.length ? [...other, ...added] : undefined;
}

/** Two changes that only touch each other. */
function mergeRegion(region: Sides<string[]>): string[] | undefined {
  const { base, ours, theirs } = region;
  if (base.length === 0) return mergeInsertions(ours, theirs);
  if (ours.length !== base.length || theirs.length !== base.length)
    return mergeAppended(base, ours, theirs) ?? mergeAppended(base, theirs, ours);
  const lines = base.map((_, index) => {
    const line = mapSides(region, (side) => side[index]);
    const side = changedSide(line, Object.is);
    return side && line[side];
  });
  return lines.every((line) => line !== undefined) ? lines : undefined;
}

/** The lines of `lines` that `known` lacks. */
export function linesBeyond(lines: string[], known: string[]): string[] {
  const seen = new Set(known.map((line) => line.trim()));
  return lines.filter((line) => line.trim() !== "" && !seen.has(line.trim()));
}

export function splitLines(text: string): string[] {
  return text.trimEnd().split(/\r?\n/);
}

type Resolve = (region: Sides<string[]>) => string[] | undefined;

/** `resolve` is asked where both sides changed the same place. */
function merge(texts: Sides<string>, resolve: Resolve): string | undefined {
  const side = changedSide(texts, (a, b) => splitLines(a).join("\n") === splitLines(b).join("\n"));
  if (side) return texts[side];
  const lines = mapSides(texts, splitLines);
  const { base, ours, theirs } = lines;
  const regions =
    Math.max(base.length, ours.length, theirs.length) > MAX_LINES
      ? [resolve(lines)]
      : diff3Merge(ours, base, theirs).map(({ ok, conflict }) => {
          if (!conflict) return ok;
          const region = { base: conflict.o, ours: conflict.a, theirs: conflict.b };
          return mergeRegion(region) ?? resolve(region);
        });
  if (regions.includes(undefined)) return undefined;
  return [...regions.flat(), ""].join(texts.ours.includes("\r\n") ? "\r\n" : "\n");
}

/** Nothing if both sides changed the same line. Line ends are no change. */
export function mergeLines(texts: Sides<string>): string | undefined {
  return merge(texts, () => undefined);
}

export function clashLines(ours: string[], theirs: string[]): string[] {
  return [CLASH_MARK, ...ours, "=======", ...theirs, ">>>>>>> in your other edit"];
}

/** For two edits by one person. What each added in one place is all kept, and a line that both changed is marked. */
export function mergeMarking(texts: Sides<string>): string {
  const keepBoth: Resolve = ({ base, ours, theirs }) => {
    if (base.length > 0) return clashLines(ours, theirs);
    if (linesBeyond(ours, theirs).length === 0) return theirs;
    return linesBeyond(theirs, ours).length === 0 ? ours : [...ours, ...theirs];
  };
  // An editor that trims the ends of lines has changed none of their words.
  const trimmed: Resolve = (region) => {
    const again = merge(
      mapSides(region, (lines) => `${lines.map((line) => `${line.trimEnd()}\n`).join("")}${END}`),
      keepBoth,
    );
    return splitLines(again ?? "").filter((line) => line !== END);
  };
  return merge(texts, trimmed) ?? "";
}
