// Two changed versions of a handbook become one. Lines are independent, so two that were added at one place do not clash.
import { digest } from "../../vault-schema/checksum.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import { mergeLines } from "../text/merge-lines.ts";
import { mapSides, type Sides } from "../text/sides.ts";
import { type Line, linesOf, withLine, withoutLine, withoutLines } from "./text.ts";

function lacking(lines: Line[], others: Line[]): Line[] {
  return lines.filter(({ text }) => !others.some((other) => other.text === text));
}

/** `handbook`, without the lines that left between `before` and `after`, and with those that came. */
export function withLineChanges(handbook: string, before: Line[], after: Line[]): string {
  const shortened = lacking(before, after).reduce((text, line) => withoutLine(text, line.text), handbook);
  return lacking(after, before).reduce((text, line) => {
    const later = after.slice(after.indexOf(line) + 1);
    return withLine(text, line, (other) => later.some((one) => one.text === other));
  }, shortened);
}

function merged(texts: Sides<string>): string | undefined {
  const plain = mergeLines(texts);
  const said = plain === undefined ? [] : linesOf(plain).map(({ text }) => text);
  if (plain !== undefined && new Set(said).size === said.length) return plain;
  const [lines, rest] = [mapSides(texts, linesOf), mapSides(texts, withoutLines)];
  const [base, ours, theirs] = [rest.base, rest.ours, rest.theirs].map(digest);
  if (theirs === base || theirs === ours) return withLineChanges(texts.ours, lines.base, lines.theirs);
  if (ours === base) return withLineChanges(texts.theirs, lines.base, lines.ours);
  const frame = mergeLines(rest);
  return frame && withLineChanges(withLineChanges(frame, [], lines.ours), lines.base, lines.theirs);
}

/** Nothing if one cannot be read, or if both changed the same words outside the lines. */
export function mergeHandbooks(texts: Sides<string>): string | undefined {
  return ifReadable(() => merged(texts));
}
