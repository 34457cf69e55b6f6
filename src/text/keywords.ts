// What a text is about, and how much of that two texts share.
import { names } from "./word-list.ts";

export const STOP_WORDS =
  names(`a about after again all also am an and any are as at be because been before being but by can
  could did do does for from get go going good got great had has have he her here him his how i if in into is it its it's i'm
  just let lets let's like looks me more my need needs no not now of off ok okay on once one only or our out over please pls s she
  should so some still sure than thanks that that's the their them then there these they this those to too up us very want was we well were
  what what's when where which while who why will with would yes you your ahead`);

export function tokensOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/<redacted:[\w-]+>/g, " ")
      .match(/[\p{L}\p{N}]+(?:['._/-][\p{L}\p{N}]+)*/gu) ?? []
  );
}

/** The words that carry a text's meaning, without their plural or participle endings. */
export function keywordsOf(text: string): Set<string> {
  const words = tokensOf(text).filter((word) => !STOP_WORDS.has(word));
  return new Set(words.map(withoutEnding));
}

export function withoutEnding(word: string): string {
  return word.replace(/(?<=[a-z]{3})(?:ing|ed|es|e|(?<!s)s)$/, "");
}

/** The share of the larger set that the two have in common. */
export function overlap(a: Set<string>, b: Set<string>): number {
  let common = 0;
  for (const word of a) if (b.has(word)) common++;
  return common / Math.max(a.size, b.size, 1);
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/).map((sentence) => sentence.trim());
}
