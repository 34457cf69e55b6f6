import { code, type Phrase } from "../../vault-schema/markdown.ts";

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** "a, b and c" */
export function series(items: Phrase[], conjunction = "and"): Phrase[] {
  return items.flatMap((item, index) => {
    if (index === 0) return [item];
    return [index === items.length - 1 ? ` ${conjunction} ` : ", ", item];
  });
}

export function codeSeries(items: string[], conjunction = "and"): Phrase[] {
  return series(items.map(code), conjunction);
}

export function plainText(phrases: Phrase[]): string {
  return phrases.map((part) => (typeof part === "string" ? part : "value" in part ? part.value : "")).join("");
}

/** Cut at a word. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const lastBreak = text.lastIndexOf(" ", length);
  return `${text.slice(0, lastBreak > 0 ? lastBreak : length).replace(/[\ud800-\udbff]$/, "")}…`;
}
