import { barePasswords } from "./bare-passwords.ts";
import { commandSecrets } from "./command-secrets.ts";
import { labelledSecrets } from "./labelled.ts";
import { namedValues } from "./named-values.ts";
import { phraseSecrets, randomStrings } from "./phrases.ts";
import { secretlintSpans } from "./secretlint.ts";
import type { Span } from "./span.ts";
import { unlabelledSecrets } from "./unlabelled.ts";
import { vendorShapes } from "./vendor-shapes.ts";
import { windowsSecrets } from "./windows-secrets.ts";

/** Where two find the same stretch, the earlier one names it. */
const FINDERS = [
  vendorShapes,
  secretlintSpans,
  namedValues,
  commandSecrets,
  phraseSecrets,
  randomStrings,
  barePasswords,
  labelledSecrets,
  unlabelledSecrets,
  windowsSecrets,
];

const ESCAPED_SPACE = /\\{1,4}[nrt]/g;
const PLACEHOLDER = /<redacted:[a-z-]{1,20}>/g;

/**
 * The text as the rules should see it, offsets kept. Placeholders are blanked, since `redacted:token` reads as a name
 * and its value. JSON's `\n` would join two words, so it becomes white space: `\r`, which stripped text never holds.
 */
export function searchable(text: string): string {
  const blanked = text.includes("<redacted:")
    ? text.replace(PLACEHOLDER, (found) => `<${"_".repeat(found.length - 2)}>`)
    : text;
  return blanked.includes("\\") ? blanked.replace(ESCAPED_SPACE, (found) => "\r".repeat(found.length)) : blanked;
}

/** In order, with overlapping spans joined. */
export function joinSpans(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push({ ...span });
  }
  return joined;
}

export function credentials(text: string): Span[] {
  // `flatMap` would take a tenth of the whole time.
  const spans: Span[] = [];
  for (const find of FINDERS) for (const span of find(text)) spans.push(span);
  return spans;
}
