// Finds a forgotten string from its hash alone. Text is compared by its letters and digits, in any case and with any
// marks between them, so one hash finds the string also escaped in Markdown or YAML, and as part of a file's name.
import { latinSlug, slugify } from "../../vault-schema/names.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";

import { isPartOfOther, isShort } from "./short-strings.ts";

/** Shorter ones are ordinary words. With a digit, as in a PIN, four are enough. */
export const MIN_LETTERS = 6;
export const MIN_WITH_DIGIT = 4;
/** Below this length a string is taken to be guessable, whatever it looks like. */
export const MIN_UNGUESSABLE = 20;
export const MAX_LENGTH = 10_000;

const GAP = String.raw`(?:\\u[0-9a-f]{4}|&#\d+;|[^\p{L}\p{N}\n])+`;
const GAPS = new RegExp(GAP, "gu");
/** A title or prompt may end in the middle of the string. This much of it is then blanked too. */
const MIN_CUT_LENGTH = 8;

export function salted(salt: string, text: string): string {
  return shortHash(`${salt}\n${text}`, 32);
}

export function fold(text: string): string {
  // The one letter whose lower case is two characters, which no pattern would match back to it.
  const lower = text.split("İ").map((part) => part.toLowerCase());
  return lower.join("İ").replace(GAPS, " ");
}

function letterCount(text: string): number {
  return text.replaceAll(" ", "").length;
}

/** What is looked for: each line that is long enough, and how it is spelled in a file's name if that differs. */
export function phrasesOf(text: string): string[] {
  const phrases = text.split(/[\r\n]+/).flatMap((line) => {
    const phrase = fold(line).trim();
    const slugs = [slugify, latinSlug].map((slugOf) => fold(slugOf(line, line.length * 4)));
    return [phrase, ...slugs.filter((slug) => letterCount(slug) >= letterCount(phrase))];
  });
  return [...new Set(phrases)].filter(
    (phrase) => letterCount(phrase) >= (/\d/.test(phrase) ? MIN_WITH_DIGIT : MIN_LETTERS),
  );
}

/** Only a long string whose letters and digits keep changing places is safe from someone who tries guesses on its hash. */
export function isGuessable(phrase: string): boolean {
  const changes = phrase.match(/[a-z](?=\d)|\d(?=[a-z])/g)?.length ?? 0;
  const longestRun = Math.max(...phrase.split(" ").map(({ length }) => length));
  return letterCount(phrase) < MIN_UNGUESSABLE || changes < 8 || longestRun < 12;
}

/** Tells one forgotten string's blank from another's, so that two names do not become one. */
export function tagOf(salt: string): string {
  return salt.slice(0, 4).replace(/\d/g, (digit) => "ghijklmnop".charAt(Number(digit)));
}

/**
 * Calls `visit` with sixteen bits of a rolling hash for every stretch of this length, until it returns true. The
 * probe spares computing SHA-256 at all but one place in 65,536.
 */
function roll(text: string, length: number, salt: string, visit: (probe: number, start: number) => boolean): void {
  const base = Number.parseInt(salted(salt, "base").slice(0, 8), 16) | 1;
  let [hash, oldest] = [0, 1];
  for (let index = 0; index < length; index++) oldest = Math.imul(oldest, base);
  for (let index = 0; index < text.length; index++) {
    const leaving = index >= length ? Math.imul(text.charCodeAt(index - length), oldest) : 0;
    hash = (Math.imul(hash, base) + text.charCodeAt(index) - leaving) | 0;
    if (index >= length - 1 && visit(hash >>> 16, index - length + 1)) return;
  }
}

/** A phrase as a tombstone holds it. */
export function fingerprint(salt: string, phrase: string): string {
  let own = 0;
  roll(phrase, phrase.length, salt, (probe) => {
    own = probe;
    return true;
  });
  return `${phrase.length} ${own} ${salted(salt, phrase)}`;
}

function recover(folded: string, salt: string, print: string): string | undefined {
  const [lengthText, probeText, hash] = print.split(" ");
  const [length, wanted] = [Number(lengthText), Number(probeText)];
  let found: string | undefined;
  roll(folded, length, salt, (probe, start) => {
    if (probe !== wanted) return false;
    const candidate = folded.slice(start, start + length);
    if (salted(salt, candidate) === hash) found = candidate;
    return found !== undefined;
  });
  return found;
}

function patternOf(phrase: string): string {
  return phrase.replaceAll(" ", GAP);
}

interface Known {
  phrase: string;
  whole: RegExp;
  /** Its first characters and the rest of the line up to an ellipsis. */
  cut: RegExp;
  tag: string;
}

function know(phrase: string, salt: string): Known {
  const start = [...phrase].slice(0, MIN_CUT_LENGTH).join("").trim();
  return {
    phrase,
    whole: new RegExp(patternOf(phrase), "giu"),
    cut: new RegExp(`${patternOf(start)}[^…\\n]{0,${phrase.length * 2}}(?=…)`, "giu"),
    tag: tagOf(salt),
  };
}

function isOccurrence(phrase: string, text: string, index: number, found: string): boolean {
  return !isShort(phrase) || !isPartOfOther(text, index, found);
}

export interface PhraseFinder {
  /** Whether the text holds a forgotten string. One that is met is known from then on, in memory only. */
  isIn: (text: string) => boolean;
  /** Blanks the strings that are known. `asName` uses only what the name of a file or skill may hold. */
  blank: (text: string, asName?: boolean) => string;
  /** The strings that have been met so far. */
  met: () => string[];
}

export function phraseFinder(tombstones: Pick<Tombstone, "id" | "phrases" | "localPhrases">[]): PhraseFinder {
  let unknown = tombstones.flatMap(({ id, phrases, localPhrases = [] }) =>
    [...phrases, ...localPhrases].map((print) => ({ salt: id, print })),
  );
  const known: Known[] = [];
  return {
    isIn(text) {
      if (unknown.length > 0) {
        const folded = fold(text);
        unknown = unknown.filter(({ salt, print }) => {
          const phrase = recover(folded, salt, print);
          if (phrase) known.push(know(phrase, salt));
          return !phrase;
        });
        known.sort((a, b) => b.phrase.length - a.phrase.length);
      }
      return known.some(({ phrase, whole }) =>
        [...text.matchAll(whole)].some(({ index, 0: found }) => isOccurrence(phrase, text, index, found)),
      );
    },
    met: () => known.map(({ phrase }) => phrase),
    blank: (text, asName = false) =>
      known.reduce((result, { phrase, whole, cut, tag }) => {
        const blank = asName ? `redacted-${tag}` : `<redacted:${tag}>`;
        return result
          .replace(whole, (found, index: number) => (isOccurrence(phrase, result, index, found) ? blank : found))
          .replace(cut, (part) => (!isShort(phrase) && phrase.startsWith(fold(part).trim()) ? blank : part));
      }, text),
  };
}
