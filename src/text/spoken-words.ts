// The words of a prompt, in any language and script.
import { once } from "es-toolkit/function";
import { memoized } from "../../vault-schema/memo.ts";
import { FUNCTION_WORDS, ROUTINE_WORDS } from "./everyday.ts";
import { withoutEnding } from "./keywords.ts";

export interface SpokenWord {
  text: string;
  /** Where it begins in the text. */
  index: number;
  /** The same for its inflections. */
  stem: string;
  kind: "function" | "routine" | "telling";
}

const WORD = /https?:\/\/\S*[\w/]|[\p{L}\p{M}\p{N}]+(?:['’._/-][\p{L}\p{M}\p{N}]+)*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Too short to mean much, or written in the script that Japanese keeps for its grammar. */
const SLIGHT = /^(?:.|(?!pr|ci|ff|ui|db)[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{2}|\p{sc=Hiragana}+)$/u;
/** Most languages inflect a word at its end, so its start stands for it. A Korean letter is a whole syllable. */
const START = /^(?:\p{sc=Hangul}{2}|\p{sc=Cyrillic}{5}|\p{L}{6})(?=\p{L}*$)/u;

function stemOf(word: string): string {
  const bare = withoutEnding(word.replace(/'s$|(?<=^\p{L}{4,})\.[a-z]{2,5}$/u, ""));
  return START.exec(bare)?.[0] ?? bare;
}

const ROUTINE_STEMS = new Set([...ROUTINE_WORDS].map(stemOf));
/** Making one loads its dictionaries, which most prompts never need. */
const segmenter = once(() => new Intl.Segmenter("en", { granularity: "word" }));

const meaningOf = memoized((text): Pick<SpokenWord, "stem" | "kind"> => {
  const lowered = text.toLowerCase().replaceAll("’", "'");
  if (FUNCTION_WORDS.has(lowered) || SLIGHT.test(lowered)) return { stem: lowered, kind: "function" };
  if (/^(?:https?:|\d+$)/.test(lowered)) return { stem: lowered, kind: "routine" };
  const stem = stemOf(lowered);
  return { stem, kind: ROUTINE_STEMS.has(stem) ? "routine" : "telling" };
});

function spokenWord(text: string, index: number): SpokenWord {
  const { stem, kind } = meaningOf(text);
  return { text, index, stem, kind };
}

export function spokenWords(text: string): SpokenWord[] {
  const runs = [...text.matchAll(WORD)];
  if (!UNSPACED.test(text)) return runs.map(({ 0: run, index }) => spokenWord(run, index));
  return runs.flatMap(({ 0: run, index }) => {
    if (!UNSPACED.test(run)) return spokenWord(run, index);
    const words = [...segmenter().segment(run)].filter(({ isWordLike }) => isWordLike);
    return words.map((word) => spokenWord(word.segment, index + word.index));
  });
}

/** The phrases among words: each word, and each two with at most one other between them. */
export function nearWords(words: SpokenWord[]): SpokenWord[][] {
  return words.flatMap((word, at) => [[word], ...words.slice(at + 1, at + 3).map((other) => [word, other])]);
}
