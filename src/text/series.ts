// Lists in a sentence, as Markdown phrases.
import { code, type Phrase } from "../../vault-schema/markdown.ts";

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

/** What stands in backticks becomes code. */
export function withCodeSpans(text: string): Phrase[] {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? code(part) : part));
}
