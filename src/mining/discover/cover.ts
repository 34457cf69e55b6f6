// Many anchors lead to the same routine. One cover picks those that explain most of what no other has explained.
import { bestBy, countSessions, groupBy, mean, share, sum } from "../../../vault-schema/tally.ts";
import type { Action } from "../timeline.ts";
import { type Candidate, MIN_RECURRENCE } from "./candidate.ts";
import { type Counts, countSteps } from "./counts.ts";
import { candidatesIn } from "./grow.ts";

/** A candidate repeats one that was picked unless one of its steps is unexplained in this share of its runs. */
const UNEXPLAINED = 0.6;
/** What a step is worth that another workflow has too, so that the fuller of two equals is picked. */
const ONCE_MORE = 0.05;
/** Well past the number of drafts that a project may have. */
const MOST_PICKED = 40;

/** What it explains, in bits for each session: a rare step tells more than one that is near everything. */
function gainOf({ core, runs }: Candidate, { steps }: Counts, explained: Set<Action>): number {
  const bitsOf = (action: Action | undefined): number =>
    action ? (explained.has(action) ? ONCE_MORE : 1 - Math.log2(Math.min(1, steps.get(action.key)?.baseRate ?? 1))) : 0;
  const sessions = [...groupBy(runs, ({ session }) => session).values()];
  return sum(sessions.map((own) => mean(own.map(({ taken }) => sum(core.map((key) => bitsOf(taken.get(key))))))));
}

/** The sets of steps that belong together, the best supported first. */
export function discoverWorkflows(actions: Action[]): Candidate[] {
  const counts = countSteps(actions);
  const explained = new Set<Action>();
  let left = candidatesIn(counts)
    .filter(({ core, runs }) => core.length > 1 && countSessions(runs) >= MIN_RECURRENCE)
    .map((candidate) => ({ candidate, gain: gainOf(candidate, counts, explained) }));
  const isNew = ({ core, runs }: Candidate): boolean =>
    core.some(
      (key) => share(runs, ({ taken }) => taken.has(key) && !explained.has(taken.get(key) as Action)) >= UNEXPLAINED,
    );
  const picked: Candidate[] = [];
  for (
    let best = bestBy(left, ({ gain }) => gain);
    best && picked.length < MOST_PICKED;
    best = bestBy(left, ({ gain }) => gain)
  ) {
    picked.push(best.candidate);
    const { core, runs } = best.candidate;
    for (const { taken } of runs) for (const [key, action] of taken) if (core.includes(key)) explained.add(action);
    left = left
      .filter(({ candidate }) => candidate.core !== core && isNew(candidate))
      .map(({ candidate }) => ({ candidate, gain: gainOf(candidate, counts, explained) }));
  }
  return picked;
}
