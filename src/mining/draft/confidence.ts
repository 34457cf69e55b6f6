import { countSessions, sum, unique } from "../../../vault-schema/tally.ts";
import { READING_VERBS } from "../../steps/verbs.ts";
import { counted, plural } from "../../text/wording.ts";
import type { Pattern, ProcedureStep } from "../pattern.ts";

/** Nothing mined is written below the first, and nothing is promoted unasked below the second. */
export const WORTH_WRITING = 50;
export const READY = 80;

const WEIGHTS = { support: 30, consistency: 20, success: 10, recency: 10, specificity: 30 };

/** Below this, a capable agent would have done the same untold, and a skill would only take up room. */
const GUESSABLE = 0.45;
const TOO_MANY_QUESTIONS = 5;

export interface Confidence {
  value: number;
  /** Its parts, in words. */
  account: string;
}

/** Three sessions give half of it and ten nearly all. Sessions of one day count for less. */
function supportOf(sessions: number, days: number, runs: number): number {
  const evidence = 0.7 * sessions + 0.3 * Math.min(days, sessions) + Math.min(1, (runs - sessions) / 4);
  return 1 - 0.7 ** Math.max(0, evidence - 0.5);
}

function actsRemotely({ key }: ProcedureStep): boolean {
  const words = key.split(" ");
  return words[0] === "ssh" && !words.some((word) => READING_VERBS.has(word) || word === "journalctl");
}

function doubtsAbout({ doubts, merits, questions, steps }: Pattern, sessions: number): string[] {
  return [
    ...doubts,
    ...(merits.specificity < GUESSABLE ? ["a capable agent would guess it"] : []),
    ...(steps.some(actsRemotely) ? ["it may change another machine"] : []),
    ...(merits.recency < 0.4 ? ["it has fallen out of use"] : []),
    ...(questions.length >= TOO_MANY_QUESTIONS ? [`it leaves ${questions.length} questions open`] : []),
    ...(sessions < 3 ? [`it was seen in only ${counted(sessions, "session")}`] : []),
  ];
}

/** Drafts that are seldom wanted stand behind the others. */
function setbackOf({ category, origin, steps }: Pattern, sessions: number): number {
  // Two sessions may be one mishap on two branches.
  if (category === "error-recovery") return sessions < 3 ? 8 : 0;
  if (category !== "repeated-workflow" || origin === "requested") return 0;
  // Steps repeated in one or two sessions are more often one piece of debugging than a habit.
  if (sessions < 3) return 16;
  const usual = steps.filter(({ partial }) => !partial);
  return usual.length < 2 || usual.every(({ specificity }) => specificity === 0) ? 10 : 0;
}

/**
 * A command or a trap is a fact and no habit, so few sessions prove it, also on one day. It does not age: a trap that no
 * longer strikes may be doing its work.
 */
function lineConfidence({ sightings, merits, doubts }: Pattern): Confidence {
  const sessions = countSessions(sightings);
  const parts = [
    { name: "support", weight: 40, share: 1 - 1 / (2 * sessions) },
    { name: "success", weight: 35, share: merits.success },
    { name: "consistency", weight: 25, share: merits.consistency },
  ].map(({ name, weight, share }) => ({ name, weight, points: Math.round(weight * share) }));
  const total = sum(parts.map(({ points }) => points));
  const reasons = [...doubts, ...(merits.specificity < GUESSABLE ? ["a capable agent would guess it"] : [])];
  const value = reasons.length > 0 ? Math.min(total, WORTH_WRITING - 1) : total;
  const sums = parts.map(({ name, weight, points }) => `${name} ${points}/${weight}`).join(", ");
  const seen = `${counted(sightings.length, "time")} in ${counted(sessions, "session")}`;
  const lowered = value < total ? ` Lowered from ${total}, since ${reasons.join(", and ")}.` : "";
  return { value, account: `Confidence ${value}: ${sums}. Seen ${seen}.${lowered}` };
}

export function confidenceOf(pattern: Pattern): Confidence {
  const { sightings, merits, line } = pattern;
  if (line && line.section !== "rules") return lineConfidence(pattern);
  const sessions = countSessions(sightings);
  const days = unique(sightings.map(({ started }) => started.slice(0, 10))).length;
  const shares = { support: supportOf(sessions, days, sightings.length), ...merits };
  const parts = Object.entries(WEIGHTS).map(([name, weight]) => ({
    name,
    weight,
    points: Math.round(weight * shares[name as keyof typeof WEIGHTS]),
  }));
  const total = sum(parts.map(({ points }) => points));
  const doubts = doubtsAbout(pattern, sessions);
  // Drafts in doubt keep their order among themselves.
  const inDoubt = doubts.length > 0 && total > 70 ? 70 + Math.floor(((total - 70) * (READY - 71)) / 30) : total;
  const value = inDoubt - setbackOf(pattern, sessions);
  const seen = `${sightings.length} ${plural(sightings.length, "time")} in ${sessions} ${plural(sessions, "session")} on ${days} ${plural(days, "day")}`;
  const sums = parts.map(({ name, weight, points }) => `${name} ${points}/${weight}`).join(", ");
  const lowered = value < total ? ` Lowered from ${total}, since ${doubts.join(", and ")}.` : "";
  return { value, account: `Confidence ${value}: ${sums}. Seen ${seen}.${lowered}` };
}
