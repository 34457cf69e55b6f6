// The words of a prompt, in any language and script.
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
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

function spokenWord(text: string, index: number): SpokenWord {
  const lowered = text.toLowerCase().replaceAll("’", "'");
  const stem = stemOf(lowered);
  if (FUNCTION_WORDS.has(lowered) || SLIGHT.test(lowered)) return { text, index, stem: lowered, kind: "function" };
  if (/^(?:https?:|\d+$)/.test(lowered)) return { text, index, stem: lowered, kind: "routine" };
  return { text, index, stem, kind: ROUTINE_STEMS.has(stem) ? "routine" : "telling" };
}

export function spokenWords(text: string): SpokenWord[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: run, index }) => {
    if (!UNSPACED.test(run)) return spokenWord(run, index);
    const words = [...segmenter.segment(run)].filter(({ isWordLike }) => isWordLike);
    return words.map((word) => spokenWord(word.segment, index + word.index));
  });
}
