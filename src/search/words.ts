// Notes and queries are reduced to the same plain words, so `--force-with-lease`, `db:migrate` and a part of a path
// are all just runs of words.
import { memoized } from "../../vault-schema/memo.ts";

/** Scripts that put no space between words: each of their characters counts as one. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ーｰ`;
const UNSPACED_WORD = new RegExp(String.raw`[${UNSPACED}][\p{M}ﾞﾟ]*`, "gu");
export const WORD = new RegExp(String.raw`${UNSPACED_WORD.source}|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, "gu");

/** Letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

function withoutAccents(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

const wordsBeyondAscii = memoized((run) =>
  withoutAccents(run)
    .replace(UNSPACED_WORD, " $& ")
    .replace(/[^\p{L}\p{N}\p{M}]/gu, " "),
);

/** Lower-case words without accents, each after one space. */
export function fold(text: string): string {
  // The Unicode patterns are slow to compile and to run, and most notes need them only for a dash or an arrow.
  const plain = text.replace(/[^\0-~]+/g, wordsBeyondAscii).toLowerCase();
  return ` ${plain}`.replace(/[^a-z\d\x80-\uffff]+/g, " ").trimEnd();
}
