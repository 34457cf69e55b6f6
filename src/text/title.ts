// A title from a person's sentence.
import { STOP_WORDS } from "./keywords.ts";
import { capitalize } from "./wording.ts";

const LONGEST_TITLE = 60;
const CLAUSE_END = /(?<=^(?:\S+ ){2}.+?)(?:[,;:] | [—–-]+ | \(| (?:because|since|so|otherwise|but|which|and then) )/;

/** Cut at a word that can end a phrase. */
export function fitted(text: string, length: number): string {
  if (text.length <= length) return text;
  const words = text
    .slice(0, length + 1)
    .split(" ")
    .slice(0, -1);
  const last = words.findLastIndex((word) => /\w/.test(word) && !STOP_WORDS.has(word));
  return last < 0 ? [...text].slice(0, length).join("") : words.slice(0, last + 1).join(" ");
}

/** A long sentence gives its first clause. */
export function titleFrom(sentence: string): string {
  const whole = sentence.replace(/[.:!]+$/, "");
  const clause = whole.length > LONGEST_TITLE ? (whole.split(CLAUSE_END, 1)[0] ?? whole) : whole;
  return capitalize(fitted(clause, LONGEST_TITLE));
}
