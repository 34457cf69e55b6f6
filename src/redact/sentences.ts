// The words near a label. Every look goes a bounded way, so that the time stays linear.

/** How far from its label a secret is looked for. */
export const REACH = 160;
const LONGEST_WORD = 1000;

/** Scripts without spaces end a word too: `密码是abc123请登录`. */
const WORD = /[^\s"'`“”‘’«»(),;|\\\u0e00-\u0e7f\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]+/g;
const SENTENCE_END = /[.!?](?= +\p{Lu}\p{Ll}* )|[\r\n。]| && | \| |<_+>/u;

export interface Stretch {
  text: string;
  start: number;
  end: number;
}

/** Without the emphasis and the punctuation around them. */
export function wordsIn(text: string, from: number, to: number): Stretch[] {
  return [...text.slice(from, to).matchAll(WORD)].flatMap(({ 0: found, index }) => {
    const opening = /^(?:[:=[]|\*\*)*/.exec(found)?.[0].length ?? 0;
    const bare = found.slice(opening).replace(/(?:\*\*|[.:?\]]){1,4}$/, "");
    const start = from + index + opening;
    return bare === "" ? [] : { text: bare, start, end: start + bare.length };
  });
}

/** As far as the sentence goes, or a secret that is already redacted. */
export function wordsAfter(text: string, from: number): Stretch[] {
  const found = text.slice(from, from + REACH).search(SENTENCE_END);
  if (found >= 0) return wordsIn(text, from, from + found);
  // A word is never cut in two, or its end would stay.
  const rest = `${text.slice(from + REACH, from + REACH + LONGEST_WORD)} `.search(/\s/);
  return wordsIn(text, from, from + REACH + rest);
}

/** The words from `start` on that only spaces part. An option, a comment or another label ends them. */
export function clauseAt(text: string, start: number): Stretch[] {
  const words = wordsAfter(text, start);
  const cut = words.findIndex((word, index) => {
    const gap = text.slice(words[index - 1]?.end ?? start, word.start);
    if (index === 0) return gap !== "";
    return gap !== " " || /^(?:[-#/–—<]|\w+=)/.test(word.text) || text[word.end] === ":";
  });
  return cut < 0 ? words : words.slice(0, cut);
}

export function textBefore(text: string, index: number, length: number): string {
  return text.slice(Math.max(0, index - length), index);
}

/** The same, as far as the line goes. */
export function lineBefore(text: string, index: number, length: number): string {
  return textBefore(text, index, length).replace(/^.*[\r\n]/s, "");
}

/** Where a sticky pattern that is tried at `index` ends. */
export function endOfMatch(pattern: RegExp, text: string, index: number): number | undefined {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
