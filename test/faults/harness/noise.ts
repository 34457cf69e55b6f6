// Text that means something to one of the parsers on a transcript's way, and ways to damage a file.
import * as fc from "fast-check";
import { rounds, SEED } from "./effort.ts";

const MARKS = [
  ...String.raw`--- : # ## ${"` ``` ${"} [ ] ]( [[ ![ < > <!-- | ~ ' " \ * _ & ; && $( ( ) { } <<EOF = @ ! % ../ ★`.split(
    " ",
  ),
  ...[" ", "\n", "\n\n", "\r", "\t", "    ", "- ", "1. ", "> ", "\n---\n", "\n## Evidence\n", "\n## Procedure\n"],
  ...["\0", "\x1b[31m", "\u2028", "\u202e", "\ufeff", "\u00a0", "\ud800", "__proto__", "constructor", "&a ", "*a"],
];

const piece = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...MARKS) },
  { weight: 3, arbitrary: fc.string({ unit: "binary", maxLength: 6 }) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom(...MARKS), fc.nat(300)).map(([mark, times]) => mark.repeat(times)) },
);

export const noise = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));

/** The text with up to three stretches replaced by noise. */
export function spliced(text) {
  const splices = fc.array(fc.tuple(fc.nat(text.length), fc.nat(40), noise), { minLength: 1, maxLength: 3 });
  return splices.map((all) =>
    all.reduce((old, [at, cut, added]) => old.slice(0, at) + added + old.slice(at + cut), text),
  );
}

export const runs = (quick) => ({ seed: SEED, numRuns: rounds(quick, quick * 30) });
