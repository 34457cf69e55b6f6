// When two candidates are one routine.
import { countSessions, share, sum } from "../../../vault-schema/tally.ts";
import { isFileKey } from "../../steps/files.ts";
import { COMMITS, leadingGoal } from "../../steps/intents.ts";
import type { Intent } from "../../tools/intents.ts";
import type { Action } from "../timeline.ts";
import { type Candidate, MIN_RECURRENCE, type Run } from "./candidate.ts";
import type { Steps } from "./facts.ts";

const FULLER_FORM_SESSIONS = 8;

export interface Kept extends Candidate {
  actions: Set<Action>;
}

export function keep(candidate: Candidate): Kept {
  return { ...candidate, actions: new Set(candidate.runs.flatMap((run) => [...run.taken.values()])) };
}

export function intentsOf(keys: string[], steps: Steps): Intent[] {
  return keys.flatMap((key) => steps.get(key)?.intent ?? []);
}

/** Whether these steps, which one routine has and another lacks, give it a purpose of its own. */
export function setApart(keys: string[], steps: Steps): boolean {
  if (intentsOf(keys, steps).some(({ goal }) => goal)) return true;
  const work = intentsOf(keys, steps).filter(({ check, specificity }) => !check && specificity >= 0.25);
  return (
    work.length >= 2 && keys.some((key) => !isFileKey(key)) && sum(work.map(({ specificity }) => specificity)) >= 0.6
  );
}

export function ranApart(runs: Run[], others: Kept[]): Run[] {
  return runs.filter(
    (run) => !others.some(({ actions }) => share([...run.taken.values()], (action) => actions.has(action)) >= 0.5),
  );
}

export function repeats(candidate: Candidate, kept: Kept, steps: Steps): boolean {
  const own = candidate.core.filter((key) => !kept.core.includes(key) && !kept.optional.includes(key));
  const borrowed = intentsOf(
    candidate.core.filter((key) => !own.includes(key)),
    steps,
  );
  // Adding a commit to a routine makes no new one.
  const added = borrowed.length > 0 ? own.filter((key) => !COMMITS.test(key)) : own;
  const isMostlyOwn =
    added.length > borrowed.length || (added.length === 1 && borrowed.length === 1 && !borrowed[0]?.check);
  const goal = leadingGoal(intentsOf(candidate.core, steps));
  if (goal && goal === leadingGoal(intentsOf(kept.core, steps)))
    return !isMostlyOwn || ranApart(candidate.runs, [kept]).length < 0.5 * candidate.runs.length;
  // A generator and the checks after it are a routine of their own, however often the checks run without it.
  const isChecked =
    borrowed.length > 0 &&
    borrowed.every(({ check }) => check) &&
    intentsOf(own, steps).some(({ check, specificity }) => !check && specificity >= 0.5);
  // So is a fuller round of checks, if its further steps are seldom run at any other time.
  const isExclusive = (key: string): boolean =>
    !isFileKey(key) &&
    candidate.runs.filter((run) => run.taken.has(key)).length >= 0.6 * (steps.get(key)?.occasions.length ?? 0);
  const isRare = (key: string): boolean => !COMMITS.test(key) && share(kept.runs, (run) => run.taken.has(key)) < 0.45;
  const further = candidate.core.filter((key) => !kept.core.includes(key) && isRare(key) && isExclusive(key));
  const isOwnRound = further.length >= 2 && countSessions(candidate.runs) >= MIN_RECURRENCE;
  if (isMostlyOwn || isChecked || isOwnRound || setApart(own, steps)) return false;

  // It is a part of the other. A part is a workflow too if the whole is something more, and it often runs without it.
  const rest = kept.core.filter((key) => !candidate.core.includes(key));
  const apart = ranApart(candidate.runs, [kept]);
  const isUsualAlone =
    countSessions(apart) >= MIN_RECURRENCE &&
    apart.length >= (candidate.core.length > 1 ? 0.3 : 0.7) * candidate.runs.length;
  // Or the other is this common routine with a step added now and then.
  const isTheCommonOne = countSessions(apart) >= 2 * countSessions(kept.runs) && candidate.core.length > 1;
  return !(isUsualAlone && (setApart(rest, steps) || isTheCommonOne));
}

/** The same routine with its usual optional steps, in enough of its sessions to be the routine as it is meant. */
export function isFullerForm(candidate: Candidate, kept: Kept, steps: Steps): boolean {
  const isWhole = kept.core.every((key) => candidate.core.includes(key)) && candidate.core.length > kept.core.length;
  const addsNothingNew = candidate.core.every((key) => kept.core.includes(key) || kept.optional.includes(key));
  const hasGoal = leadingGoal(intentsOf(kept.core, steps)) !== undefined;
  const sessions = countSessions(candidate.runs);
  return (
    isWhole && addsNothingNew && !hasGoal && sessions >= Math.max(FULLER_FORM_SESSIONS, 0.55 * countSessions(kept.runs))
  );
}
