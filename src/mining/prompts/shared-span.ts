// A request that is put in other words each time, in the words that its sessions share.
import { bestBy, countSessions, groupBy, sumBy, unique } from "../../../vault-schema/tally.ts";
import { CLAUSE_BREAK, LEAD_IN, NO_ORDER, ROUTINE_WORDS } from "../../text/everyday.ts";
import { sentencesOf } from "../../text/keywords.ts";
import { type SpokenWord, spokenWords } from "../../text/spoken-words.ts";
import { isRequest, uncapitalized } from "../workflows/phrases.ts";

const MOST_WORDS = 8;
/** A word is part of the request if this share of its sessions had it, and at least two. */
const SHARED = 0.4;
/** A skill may travel, so its trigger carries no path, number or markup. */
const PLAIN = /^\p{L}[\p{L}\p{M}' -]*$/u;
/** An order is a better title than the name of its subject, and is chosen if it has this share of the worth. */
const ORDER = 0.6;

export interface Span {
  text: string;
  /** It begins a clause, with a verb. */
  isOrder: boolean;
}

function clauseStarts(sentence: string): number[] {
  const breaks = [...sentence.matchAll(new RegExp(CLAUSE_BREAK, "gi"))].map(
    ({ 0: text, index }) => index + text.length,
  );
  return [0, ...breaks].map((at) => at + (LEAD_IN.exec(sentence.slice(at))?.[0].length ?? 0));
}

/** A word that begins a clause, before an article, is a verb whether or not it is a known one. */
function mayBeVerb({ text, kind }: SpokenWord, next: SpokenWord | undefined): boolean {
  const takesObject =
    kind !== "function" && /^(?:the|an?|all|my|our)$/.test(next?.text ?? "") && !/(?:ed|ing)$/.test(text);
  return takesObject || ROUTINE_WORDS.has(text.toLowerCase()) || isRequest(text);
}

/** The run of words in these prompts that has most of what they share, and one of the `stems`. */
export function sharedSpan(prompts: { text: string; session: string }[], stems: string[]): Span | undefined {
  const sentences = prompts.flatMap(({ text, session }) =>
    sentencesOf(text).map((text) => ({ text, session, words: spokenWords(text) })),
  );
  const uses = sentences.flatMap(({ words, session }) => words.map(({ stem }) => ({ stem, session })));
  const support = new Map([...groupBy(uses, ({ stem }) => stem)].map(([stem, own]) => [stem, countSessions(own)]));
  const least = Math.max(2, SHARED * countSessions(prompts));
  const isShared = ({ stem, kind }: SpokenWord): boolean => kind !== "function" && (support.get(stem) ?? 0) >= least;

  const spans = sentences.flatMap(({ text: sentence, words }) => {
    const starts = clauseStarts(sentence);
    return words.flatMap((first, from) => {
      const isVerb = starts.includes(first.index) && mayBeVerb(first, words[from + 1]);
      if (!isVerb && !isShared(first)) return [];
      const rest = words.slice(from + 1, from + MOST_WORDS);
      const stray = rest.findIndex((word) => word.kind !== "function" && !isShared(word));
      return [first, ...rest.slice(0, stray < 0 ? undefined : stray)].flatMap((last, length, span) => {
        const shared = span.slice(0, length + 1).filter(isShared);
        const text = sentence.slice(first.index, last.index + last.text.length);
        if (!isShared(last) || !PLAIN.test(text) || !shared.some(({ stem }) => stems.includes(stem))) return [];
        const next = words[from + length + 1];
        const isWhole = !next || next.kind === "function" || starts.includes(next.index);
        const isOrder = isVerb && length > 0 && isWhole && !NO_ORDER.test(text);
        const worth = sumBy(unique(shared.map(({ stem }) => stem)), (stem) => support.get(stem) ?? 0) - length / 10;
        return { text: uncapitalized(text), isOrder, worth: isOrder ? worth : ORDER * worth };
      });
    });
  });
  return bestBy(spans, ({ worth }) => worth);
}
