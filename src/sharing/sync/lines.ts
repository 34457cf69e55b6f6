import { isUtf8 } from "node:buffer";
import { diff3Merge } from "node-diff3";
import { fileOf, type TreeFile, textOf } from "../../vault/trees.ts";
import { changedSide, mapSides, type Sides } from "./sides.ts";

/** The time of a diff grows with the square of the lines that repeat. */
const MAX_LINES = 2000;
const BULLET = /^(?:[-*+] |\s+\S|\s*$)/;

/** Two changes that only touch each other: neighbouring lines, or new items of one unordered list. */
function mergeRegion(region: Sides<string[]>): string[] | undefined {
  const { base, ours, theirs } = region;
  if (base.length === 0) {
    const isList = [ours, theirs].every(
      (lines) => /^[-*+] /.test(lines[0] ?? "") && lines.every((line) => BULLET.test(line)),
    );
    return isList ? [...theirs, ...linesBeyond(ours, theirs)] : undefined;
  }
  if (ours.length !== base.length || theirs.length !== base.length) return undefined;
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

/** Nothing if both sides changed the same line. Line ends are no change. */
export function mergeLines(texts: Sides<string>): string | undefined {
  const side = changedSide(texts, (a, b) => splitLines(a).join("\n") === splitLines(b).join("\n"));
  if (side) return texts[side];
  const { base, ours, theirs } = mapSides(texts, splitLines);
  if (Math.max(base.length, ours.length, theirs.length) > MAX_LINES) return undefined;
  const regions = diff3Merge(ours, base, theirs).map(({ ok, conflict }) =>
    conflict ? mergeRegion({ base: conflict.o, ours: conflict.a, theirs: conflict.b }) : ok,
  );
  if (regions.includes(undefined)) return undefined;
  return [...regions.flat(), ""].join(texts.ours.includes("\r\n") ? "\r\n" : "\n");
}

/** For loaded files. Nothing if they conflict, are not text, or have no common version. */
export function mergeTextFiles(files: Sides<TreeFile | undefined>): TreeFile | undefined {
  const isText = (file: TreeFile | undefined): boolean =>
    !!file?.content && file.mode.startsWith("100") && isUtf8(file.content) && !file.content.includes(0);
  const text = Object.values(files).every(isText) ? mergeLines(mapSides(files, textOf)) : undefined;
  const modes = mapSides(files, (file) => file?.mode);
  return text === undefined ? undefined : fileOf(text, modes[changedSide(modes, Object.is) ?? "ours"]);
}
