// Notes and queries are reduced to the same plain words, so `--force-with-lease`, `db:migrate` and a part of a path
// are all just runs of words.

/** Scripts that put no space between words: each of their characters counts as one. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ーｰ`;
export const WORD = new RegExp(String.raw`[${UNSPACED}][\p{M}ﾞﾟ]*|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, "gu");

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

/** Lower-case words without accents, each after one space. */
export function fold(text: string): string {
  // Compiling the Unicode pattern takes longer than a whole search, so plain text does without it.
  const words = /[^\0-~]/.test(text) ? withoutAccents(text).match(WORD) : text.toLowerCase().match(/[a-z\d]+/g);
  return words ? ` ${words.join(" ")}` : "";
}
