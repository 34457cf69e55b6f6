// What a project wants done before work goes up for review. It is done at any time in the task, and often skipped, so
// it lies too far from the commit and is too rare to be found as the other steps are.
import { countSessions, groupBy } from "../../../vault-schema/tally.ts";
import { isChangeNote } from "../../steps/files.ts";
import { type Action, passed } from "../timeline.ts";
import { type Candidate, MIN_RECURRENCE, type Run } from "./candidate.ts";
import { startOf } from "./changes.ts";
import type { Steps } from "./facts.ts";

const ASKS_FOR_REVIEW = /^(?:gh pr|glab mr) create$/;
const LEAST_SHARE = 0.1;
const MAX_PREPARATIONS = 3;
/** In actions. */
const LOOK_BACK = 80;

/** The last of each change note and each of the project's own checks, since the previous request for review. */
function preparationsOf(run: Run, steps: Steps): Action[] {
  const { line, index } = startOf(run);
  const before = line.slice(Math.max(0, index - LOOK_BACK), index);
  const isPreparation = (action: Action): boolean => {
    const intent = steps.get(action.key)?.intent;
    return (
      intent !== undefined &&
      passed(action) &&
      (isChangeNote(action.key) || (!!intent.check && intent.specificity >= 0.45))
    );
  };
  const done = before.slice(before.findLastIndex(({ key }) => ASKS_FOR_REVIEW.test(key)) + 1).filter(isPreparation);
  return [...new Map(done.map((action) => [action.key, action])).values()];
}

export function withPreparations(candidate: Candidate, steps: Steps): Candidate {
  const { core, optional, runs } = candidate;
  if (!core.some((key) => ASKS_FOR_REVIEW.test(key))) return candidate;
  const found = new Map(runs.map((run) => [run, preparationsOf(run, steps)]));
  const frequent = [...groupBy([...found.values()].flat(), ({ key }) => key)]
    .filter(([, uses]) => countSessions(uses) >= MIN_RECURRENCE && uses.length >= LEAST_SHARE * runs.length)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([key]) => key);
  // One way to run the tests is enough.
  const purposes = groupBy([...core, ...optional, ...frequent], (key) => steps.get(key)?.intent.label);
  const added = frequent
    .filter((key) => purposes.get(steps.get(key)?.intent.label)?.[0] === key)
    .slice(0, MAX_PREPARATIONS);
  const prepared = (run: Run): Run => {
    const own = (found.get(run) ?? []).filter(({ key }) => added.includes(key));
    return { ...run, taken: new Map([...own.map((action): [string, Action] => [action.key, action]), ...run.taken]) };
  };
  return {
    core,
    optional: [...optional, ...added.filter((key) => ![...core, ...optional].includes(key))],
    runs: runs.map(prepared),
  };
}
