// Text for people, broken between words where a terminal would break it within one. In a pipe nothing is broken.
import widthOf from "fast-string-width";
import { print, restyled, type Span, screenWidth, styled, textOf } from "./terminal.ts";

/** Code is one word, since a command with a line break in it would be pasted as two. */
const WORD = /( *)((?:``.+?``|`[^`]+`|[^ ])+)/g;
const LIST_MARK = /^ *(?:[-*+] |\d+\. )?/;

/** The offsets of the spaces at which a new line begins. */
function breaksIn(text: string, columns: number, indent: number): Set<number> {
  const breaks = new Set<number>();
  let used = 0;
  for (const { 0: whole, 1: gap = "", 2: word = "", index } of text.matchAll(WORD)) {
    const isBroken = used > indent && used + widthOf(whole) > columns;
    if (isBroken) breaks.add(index + gap.length - 1);
    used = isBroken ? indent + widthOf(word) : used + widthOf(whole);
  }
  return breaks;
}

/** One paragraph. Its further lines begin at `indent`, or else under its first word after any list mark. */
export function folded(spans: Span[], columns: number, indent?: number): Span[] {
  if (columns === Number.POSITIVE_INFINITY) return spans;
  const text = spans.map(textOf).join("");
  const margin = indent ?? LIST_MARK.exec(text)?.[0].length ?? 0;
  const breaks = breaksIn(text, columns, margin);
  let end = 0;
  return spans.map((span) => {
    const [own, start] = [textOf(span), end];
    end += own.length;
    return restyled(
      span,
      own.replace(/ /g, (space, at: number) => (breaks.has(start + at) ? `\n${" ".repeat(margin)}` : space)),
    );
  });
}

export function printProse(...spans: Span[]): void {
  print(...folded(spans, screenWidth()));
}

/** `label` is padded already, and the text stays to the right of it. */
export function printLabelled(label: Span[], text: string): void {
  print(...folded([...label, text], screenWidth(), widthOf(label.map(textOf).join(""))));
}

/** Each fact after its label. An empty one is left out. */
export function printFacts(facts: Record<string, string>, width = 9): void {
  for (const [label, value] of Object.entries(facts))
    if (value) printLabelled([styled("dim", label.padEnd(width))], value);
}
