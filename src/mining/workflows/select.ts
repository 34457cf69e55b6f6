// Many anchors lead to the same routine. The strongest candidate of each is kept, so one workflow gives one draft.
import { isFileKey } from "../steps/files.ts";
import { COMMITS, type Intent, leadingGoal } from "../steps/intents.ts";
import type { Action } from "../steps/timeline.ts";
import { countSessions, share, sum } from "../tally.ts";
import { type Candidate, MIN_RECURRENCE, type Run, recurs, withSteps } from "./candidate.ts";
import type { Steps } from "./facts.ts";

/** Well past the number of drafts that a project may have, and a bound on the comparisons. */
const MAX_KEPT = 40;

const FULLER_FORM_SESSIONS = 8;

interface Kept extends Candidate {
  actions: Set<Action>;
}

function keep(candidate: Candidate): Kept {
  return { ...candidate, actions: new Set(candidate.runs.flatMap((run) => [...run.taken.values()])) };
}

function intentsOf(keys: string[], steps: Steps): Intent[] {
  return keys.flatMap((key) => steps.get(key)?.intent ?? []);
}

function strength({ core, runs }: Candidate, steps: Steps): number {
  const worth = (key: string): number =>
    (0.25 + (steps.get(key)?.intent.specificity ?? 0)) * share(runs, (run) => run.taken.has(key));
  // A lone step comes after every routine that it might be a part of.
  return countSessions(runs) * sum(core.map(worth)) ** 0.7 * (core.length > 1 ? 1 : 1e-6);
}

/** Whether these steps, which one routine has and another lacks, give it a purpose of its own. */
function setApart(keys: string[], steps: Steps): boolean {
  if (intentsOf(keys, steps).some(({ goal }) => goal)) return true;
  const work = intentsOf(keys, steps).filter(({ check, specificity }) => !check && specificity >= 0.25);
  return (
    work.length >= 2 && keys.some((key) => !isFileKey(key)) && sum(work.map(({ specificity }) => specificity)) >= 0.6
  );
}

function ranApart(runs: Run[], others: Kept[]): Run[] {
  return runs.filter(
    (run) => !others.some(({ actions }) => share([...run.taken.values()], (action) => actions.has(action)) >= 0.5),
  );
}

function repeats(candidate: Candidate, kept: Kept, steps: Steps): boolean {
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
  if (isMostlyOwn || setApart(own, steps)) return false;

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
function isFullerForm(candidate: Candidate, kept: Kept, steps: Steps): boolean {
  const isWhole = kept.core.every((key) => candidate.core.includes(key)) && candidate.core.length > kept.core.length;
  const addsNothingNew = candidate.core.every((key) => kept.core.includes(key) || kept.optional.includes(key));
  const hasGoal = leadingGoal(intentsOf(kept.core, steps)) !== undefined;
  const sessions = countSessions(candidate.runs);
  return (
    isWhole && addsNothingNew && !hasGoal && sessions >= Math.max(FULLER_FORM_SESSIONS, 0.55 * countSessions(kept.runs))
  );
}

/** In a loop of tasks, the routine that starts the next one trails the routine that ends the last. */
function withoutNextTask(candidate: Candidate, kept: Candidate, steps: Steps): Candidate {
  const theirs = (key: string): boolean => kept.core.includes(key);
  const [shared, own] = [candidate.core.filter(theirs), candidate.core.filter((key) => !theirs(key))];
  if (own.length < 2 || !setApart(shared, steps) || leadingGoal(intentsOf(candidate.core, steps))) return candidate;
  const indexes = (run: Run, keys: string[]): number[] => keys.flatMap((key) => run.taken.get(key)?.index ?? []);
  if (share(candidate.runs, (run) => Math.min(...indexes(run, shared)) > Math.max(...indexes(run, own))) < 0.6)
    return candidate;
  return withSteps(
    candidate,
    own,
    candidate.optional.filter((key) => !theirs(key)),
  );
}

/** The commits that were part of a release say nothing about committing. */
function withoutWholes(part: Kept, all: Kept[], steps: Steps): Candidate {
  const wholes = all.filter(
    ({ core }) =>
      core.length > part.core.length &&
      share(part.core, (key) => core.includes(key)) >= 0.75 &&
      setApart(
        core.filter((key) => !part.core.includes(key)),
        steps,
      ),
  );
  const runs = ranApart(part.runs, wholes);
  return countSessions(runs) >= MIN_RECURRENCE ? { ...part, runs } : part;
}

export function selectWorkflows(candidates: Candidate[], steps: Steps): Candidate[] {
  const ranked = candidates
    .filter(({ runs }) => recurs(runs))
    .map((candidate) => ({ candidate, strength: strength(candidate, steps) }))
    .sort((a, b) => b.strength - a.strength);
  const kept: Kept[] = [];
  for (const { candidate: found } of ranked) {
    if (kept.length === MAX_KEPT) break;
    const candidate = kept.reduce((trimmed, other) => withoutNextTask(trimmed, other, steps), found);
    kept.forEach((whole, index) => {
      const trimmed = candidate.core.every((key) => whole.core.includes(key))
        ? withoutNextTask(whole, candidate, steps)
        : whole;
      if (trimmed !== whole && countSessions(ranApart(candidate.runs, [whole])) >= MIN_RECURRENCE)
        kept[index] = keep(trimmed);
    });
    const same = kept.findIndex((other) => repeats(candidate, other, steps));
    const other = kept[same];
    if (other && !isFullerForm(candidate, other, steps)) continue;
    kept[other ? same : kept.length] = keep(candidate);
  }
  // A telling step that is at home in one workflow is no optional step of its neighbour.
  const isAtHome = (key: string): boolean =>
    intentsOf([key], steps).some(({ check, goal, specificity }) => !check && !goal && specificity >= 0.6) &&
    kept.some(({ core }) => core.length > 1 && core.includes(key));
  return kept
    .map((candidate) => withoutWholes(candidate, kept, steps))
    .map((candidate) =>
      withSteps(
        candidate,
        candidate.core,
        candidate.optional.filter((key) => isFileKey(key) || !isAtHome(key)),
      ),
    );
}
