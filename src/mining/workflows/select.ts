// Many anchors lead to the same routine. The strongest candidate of each is kept, so one workflow gives one draft.
import { countSessions, share, sum } from "../../../vault-schema/tally.ts";
import { isFileKey } from "../../steps/files.ts";
import { leadingGoal } from "../../steps/intents.ts";
import { type Candidate, MIN_RECURRENCE, type Run, recurs, withSteps } from "./candidate.ts";
import type { Steps } from "./facts.ts";
import { intentsOf, isFullerForm, type Kept, keep, ranApart, repeats, setApart } from "./sameness.ts";

/** Well past the number of drafts that a project may have, and a bound on the comparisons. */
const MAX_KEPT = 40;

function strength({ core, runs }: Candidate, steps: Steps): number {
  const worth = (key: string): number =>
    (0.25 + (steps.get(key)?.intent.specificity ?? 0)) * share(runs, (run) => run.taken.has(key));
  // A lone step comes after every routine that it might be a part of.
  return countSessions(runs) * sum(core.map(worth)) ** 0.7 * (core.length > 1 ? 1 : 1e-6);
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

/** A telling step that is at home in one workflow is no optional step of its neighbour. */
function withoutGuests(candidate: Candidate, all: Kept[], steps: Steps): Candidate {
  const isGuest = (key: string): boolean => {
    const intent = steps.get(key)?.intent;
    if (!intent || isFileKey(key) || intent.check || intent.goal || intent.specificity < 0.6) return false;
    return all.some(({ core }) => core.length > 1 && core.includes(key));
  };
  const optional = candidate.optional.filter((key) => !isGuest(key));
  return withSteps(candidate, candidate.core, optional);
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
  return kept.map((candidate) => withoutGuests(withoutWholes(candidate, kept, steps), kept, steps));
}
