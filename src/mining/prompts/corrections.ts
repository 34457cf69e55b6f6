// A wish whose wordings share only one word. It is known by its moment, in whatever language: the person says it
// briefly after a change.
import { bestBy, countSessions, share } from "../../../vault-schema/tally.ts";
import { isQuotable } from "../../redact/quotable.ts";
import type { Clause } from "../../text/clauses.ts";
import { POINTS } from "../../text/everyday.ts";
import { MIN_SESSIONS, type Typed } from "./typed.ts";

export type Said = Clause & { typed: Typed; session: string };

/** In characters. A longer prompt sets the next task. */
export const LONGEST_REMINDER = 120;
/** The share of a word's mentions that must be corrections. A subject of the work also opens tasks. */
const CORRECTING = 0.6;

function corrects({ typed: { followsChange, text } }: Said): boolean {
  return followsChange && text.length <= LONGEST_REMINDER;
}

/** `said` are all the mentions of one word. */
export function keepsCorrecting(said: Said[], stem: string): boolean {
  // Further tasks may all begin with one verb.
  const isVerb = share(said, ({ words }) => words.length > 1 && words[0]?.stem === stem) > CORRECTING;
  // One who has corrected a thing twice begins to say it with the task.
  const isOften = countSessions(said) >= MIN_SESSIONS && countSessions(said.filter(corrects)) >= MIN_SESSIONS - 1;
  return !isVerb && isOften && share(said, corrects) >= CORRECTING;
}

/** The briefest order among them that points at nothing of that day's. */
export function briefestOrder(said: Said[], stem: string): { best: Said; wording: string } | undefined {
  // The word may be a version, which would pass for that day's number.
  const standsAlone = ({ sentence, isOrder, quote }: Said): boolean =>
    isOrder && isQuotable(quote) && !POINTS.test(/^\d/.test(stem) ? sentence.replace(stem, "") : sentence);
  const best = bestBy(
    said.filter(standsAlone),
    ({ sentence, insists, prefers }) => (insists || prefers ? 100 : 0) - sentence.length,
  );
  return best && { best, wording: best.sentence };
}
