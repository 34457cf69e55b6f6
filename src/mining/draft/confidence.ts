// Confidence stands for the chance that the owner keeps a draft. Its parts add up to it.
import { writeDoubts } from "../../../vault-schema/evidence.ts";
import { countSessions, sum } from "../../../vault-schema/tally.ts";
import { counted } from "../../text/wording.ts";
import { countDays, type Pattern } from "../pattern.ts";

/** Nothing mined is written below the first, and nothing is promoted unasked below the second. */
export const WORTH_WRITING = 50;
export const READY = 80;

/** With less news than this, a capable agent would have done the same untold. */
export const GUESSABLE = 0.44;
/** With less recency than this, the project's latest sessions have long gone without it. */
const OUT_OF_USE = 0.4;
/** A draft with doubts stays this far under `READY` for each. Most can be mended, but no edit makes a draft news. */
const DOUBT = { each: 3, guessable: 15 };

export interface Confidence {
  value: number;
  /** Its parts, in words. */
  account: string;
}

type Part = [name: string, weight: number, share: number];

/** Three sessions give half of it and ten nearly all. Sessions of one day count for less. */
function supportOf(sessions: number, days: number): number {
  return 1 - 0.7 ** Math.max(0, 0.7 * sessions + 0.3 * Math.min(days, sessions) - 0.5);
}

/** A command or a cure is a fact and no habit, so few sessions prove it, also on one day, and it does not age. */
function isFact({ line, category }: Pattern): boolean {
  return line ? line.section !== "rules" : category === "error-recovery";
}

function partsOf(pattern: Pattern, sessions: number, days: number): Part[] {
  const { consistency, success, recency, specificity, purpose } = pattern.merits;
  if (isFact(pattern))
    return [
      ["support", 40, 1 - 1 / (2 * sessions)],
      ["success", 35, success],
      ["consistency", 25, consistency],
    ];
  const support = supportOf(sessions, days);
  if (purpose === undefined)
    return [
      ["support", 30, support],
      ["consistency", 20, consistency],
      ["success", 10, success],
      ["recency", 10, recency],
      ["news", 30, specificity],
    ];
  return [
    ["support", 20, support],
    ["held later", 20, success],
    ["consistency", 15, consistency],
    ["purpose", 20, purpose],
    ["news", 25, specificity],
  ];
}

function doubtsAbout(pattern: Pattern, sessions: number): string[] {
  const [{ doubts, merits, questions, origin }, isHabit] = [pattern, !isFact(pattern)];
  return [
    ...doubts,
    ...(merits.specificity < GUESSABLE ? ["a capable agent would guess it"] : []),
    ...(questions.length > 0 ? ["it leaves a question open"] : []),
    ...(isHabit && merits.recency < OUT_OF_USE ? ["it has fallen out of use"] : []),
    ...(isHabit && sessions < 3 && origin === "mined" ? [`it was seen in only ${counted(sessions, "session")}`] : []),
  ];
}

export function confidenceOf(pattern: Pattern): Confidence {
  const { sightings } = pattern;
  const sessions = countSessions(sightings);
  const days = countDays(sightings);
  const parts = partsOf(pattern, sessions, days).map(([name, weight, share]) => ({
    name,
    weight,
    points: Math.round(weight * share),
  }));
  const total = sum(parts.map(({ points }) => points));
  const doubts = doubtsAbout(pattern, sessions);
  const cost = DOUBT.each * doubts.length + (pattern.merits.specificity < GUESSABLE ? DOUBT.guessable : 0);
  const value = doubts.length > 0 ? Math.min(total, READY - cost) : total;
  const sums = parts.map(({ name, weight, points }) => `${name} ${points}/${weight}`).join(", ");
  const less = value < total ? `, less ${total - value}` : "";
  const why = doubts.length > 0 ? ` ${writeDoubts(doubts)}` : "";
  const seen = `${counted(sightings.length, "time")} in ${counted(sessions, "session")} on ${counted(days, "day")}`;
  return { value, account: `Confidence ${value}: ${sums}${less}. Seen ${seen}.${why}` };
}

export function isReady(pattern: Pattern): boolean {
  return confidenceOf(pattern).value >= READY;
}
