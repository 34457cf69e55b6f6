import type { Term } from "./query.ts";
import { fold, WORD } from "./words.ts";

/** Text in pieces; those at odd places are what was found. */
export type Marked = string[];

const EXCERPT_LENGTH = 160;
const LEAD_LENGTH = 40;

interface Range {
  start: number;
  end: number;
}

/** Where the terms stand in a line, by whole words and in order. */
function rangesIn(line: string, terms: Term[]): Range[] {
  let folded = "";
  const words = [...line.matchAll(/[^\0-~]/.test(line) ? WORD : /[a-z\d]+/gi)].map(({ 0: word, index }) => {
    folded += fold(word);
    return { start: index, end: index + word.length, foldedEnd: folded.length };
  });
  const ranges: Range[] = [];
  for (const { needle } of terms) {
    for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + needle.length)) {
      const first = words.find(({ foldedEnd }) => foldedEnd > at);
      const last = words.find(({ foldedEnd }) => foldedEnd >= at + needle.length);
      if (first && last) ranges.push({ start: first.start, end: last.end });
    }
  }
  return ranges.sort((a, b) => a.start - b.start);
}

export function mark(line: string, terms: Term[]): Marked {
  const pieces: Marked = [];
  let done = 0;
  for (const { start, end } of rangesIn(line, terms)) {
    if (end <= done) continue;
    pieces.push(line.slice(done, Math.max(start, done)), line.slice(Math.max(start, done), end));
    done = end;
  }
  return [...pieces, line.slice(done)];
}

/** The line that holds the most terms and says more than the title, cut around the first of them. */
export function excerptOf({ title, text }: { title: string; text: string }, terms: Term[]): Marked {
  const said = fold(title);
  const lines = text.split("\n").flatMap((line) => {
    const words = fold(line);
    return words === "" || words === said
      ? []
      : { line, count: terms.filter(({ needle }) => words.includes(needle)).length };
  });
  const line = (lines.sort((a, b) => b.count - a.count)[0]?.line ?? "").trim();
  const found = rangesIn(line, terms)[0]?.start ?? 0;
  const earliest = Math.max(0, Math.min(found - LEAD_LENGTH, line.length - EXCERPT_LENGTH));
  const start = earliest === 0 ? 0 : earliest + line.slice(earliest, found).indexOf(" ") + 1;
  const cut = line.slice(start, start + EXCERPT_LENGTH).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return mark(`${start > 0 ? "…" : ""}${cut}${start + EXCERPT_LENGTH < line.length ? "…" : ""}`, terms);
}
