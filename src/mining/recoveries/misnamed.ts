// A wrong name inside a word of a command, such as one field of a list or the owner in an address.
import type { Command } from "../../steps/command.ts";
import type { Action } from "../timeline.ts";

const PART = /\w[\w.-]*/g;
const QUOTED = /(["'`])(\S{3,80}?)\1/g;

/** Each part of its longer words, with the part before it. */
function partsOf({ words }: Command): { part: string; before: string }[] {
  const parts = words.flatMap(({ value }) => value.match(PART) ?? []);
  return parts.map((part, index) => ({ part, before: parts[index - 1] ?? "" }));
}

/** The part that the error quotes and the next try lacks, and the quote with the part that stands in its place there. */
export function misnamedPart(failure: Action, retry: Action): { wrong?: string; right?: string } {
  if (!failure.command || !retry.command || failure.command.classification.check) return {};
  const quotes = [...String(failure.step.errors?.[0]).matchAll(QUOTED)].map(([, , text = ""]) => text);
  const quoteWith = (part: string): string | undefined => quotes.find((text) => text.match(PART)?.includes(part));
  const [before, after] = [partsOf(failure.command), partsOf(retry.command)];
  const isIn = (parts: typeof before, wanted: string): boolean => parts.some(({ part }) => part === wanted);
  const gone = before.find(({ part }) => quoteWith(part) && !isIn(after, part));
  if (!gone || failure.command.words.some(({ value }) => value.replace(/^-+/, "") === gone.part)) return {};
  const right = after.find(({ part, before: lead }) => lead === gone.before && !isIn(before, part));
  return { wrong: gone.part, right: right && quoteWith(gone.part)?.replace(gone.part, right.part) };
}
