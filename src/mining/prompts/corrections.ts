// A wish whose wordings share only one word. It is known by its moment, in whatever language: the person says it
// briefly after a change.
import { bestBy, countSessions, share } from "../../../vault-schema/tally.ts";
import { isQuotable } from "../../redact/quotable.ts";
import type { Clause } from "../../text/clauses.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import { POINTS } from "../../text/everyday.ts";
import type { Typed } from "./typed.ts";

export type Said = Clause & { typed: Typed; session: string };

/** In characters. A longer prompt sets the next task. */
export const LONGEST_REMINDER = 120;
/** A wish is most of its clause. A subject of the work turns up in clauses that are about something else each time. */
export const MOST_WORDS = 5;
/** The share of a word's mentions that must be corrections. A subject of the work also opens tasks. */
const CORRECTING = 0.6;

function corrects({ typed: { followsChange, text } }: Said): boolean {
  return followsChange && text.length <= LONGEST_REMINDER;
}

/** `said` are all the mentions of one word. In fewer sessions than `byChance`, any word may recur. */
export function keepsCorrecting(said: Said[], stem: string, byChance: number): boolean {
  // Further tasks may all begin with one verb.
  const isVerb = share(said, ({ words }) => words.length > 1 && words[0]?.stem === stem) > CORRECTING;
  // One who has corrected a thing often enough begins to say it with the task.
  const isOften = countSessions(said) >= byChance && countSessions(said.filter(corrects)) >= byChance - 1;
  return !isVerb && isOften && share(said, corrects) >= CORRECTING;
}

/** The briefest order among them that points at nothing of that day's. */
export function briefestOrder(said: Said[], stem: string): { best: Said; wording: string } | undefined {
  // The word may be a version, which would pass for that day's number.
  const standsAlone = ({ sentence, isOrder, quote }: Said): boolean =>
    isOrder && isQuotable(quote) && !POINTS.test(/^\d/.test(stem) ? sentence.replace(stem, "") : sentence);
  // In a longer sentence that asks for no way of working, the word is a subject of that day's task.
  const isAboutIt = ({ sentence, insists, prefers }: Said): boolean =>
    insists || prefers || stemsOf(sentence).length <= MOST_WORDS;
  const best = bestBy(
    said.filter((one) => standsAlone(one) && isAboutIt(one)),
    ({ sentence, insists, prefers }) => (insists || prefers ? 100 : 0) - sentence.length,
  );
  return best && { best, wording: best.sentence };
}
