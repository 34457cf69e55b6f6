// Many anchors lead to the same routine. The strongest candidate of each is kept, so one workflow gives one draft.
import { countSessions, share, sum } from "../tally.ts";
import { type Candidate, MIN_RECURRENCE, type Run, recurs, type StepFacts } from "./runs.ts";

/** Well past the number of drafts that a project may have, and a bound on the comparisons. */
const MAX_KEPT = 40;

type Steps = Map<string, StepFacts>;

function specificityOf(key: string, steps: Steps): number {
  return steps.get(key)?.intent.specificity ?? 0;
}

function strength({ core, runs }: Candidate, steps: Steps): number {
  const worth = (key: string): number => (0.25 + specificityOf(key, steps)) * share(runs, (run) => run.taken.has(key));
  return countSessions(runs) ** 0.6 * sum(core.map(worth));
}

/** Whether these steps, which one routine has and another lacks, give it a purpose of its own. */
function setApart(keys: string[], steps: Steps): boolean {
  const commands = keys.filter((key) => !key.startsWith("file:"));
  if (commands.some((key) => steps.get(key)?.intent.goal)) return true;
  const work = commands.filter((key) => !steps.get(key)?.occasions[0]?.chosen.command?.classification.check);
  return sum(work.map((key) => specificityOf(key, steps))) >= 0.6;
}

function ranApart(candidate: Candidate, other: Candidate): Run[] {
  const theirs = new Set(other.runs.flatMap((run) => [...run.taken.values()]));
  return candidate.runs.filter((run) => share([...run.taken.values()], (action) => theirs.has(action)) < 0.5);
}

function repeats(candidate: Candidate, kept: Candidate, steps: Steps): boolean {
  const members = [...kept.core, ...kept.optional];
  const own = candidate.core.filter((key) => !members.includes(key));
  if (own.length > candidate.core.length / 2 || setApart(own, steps)) return false;
  // It is a part of the other. A part is a workflow too if the whole is something more, and it often runs without it.
  const rest = kept.core.filter((key) => !candidate.core.includes(key));
  if (!setApart(rest, steps)) return true;
  const apart = ranApart(candidate, kept);
  return countSessions(apart) < MIN_RECURRENCE || apart.length < 0.3 * candidate.runs.length;
}

export function selectWorkflows(candidates: Candidate[], steps: Steps): Candidate[] {
  const ranked = candidates
    .filter(({ runs }) => recurs(runs))
    .map((candidate) => ({ candidate, strength: strength(candidate, steps) * (candidate.core.length > 1 ? 1 : 0.3) }))
    .sort((a, b) => b.strength - a.strength);
  const kept: Candidate[] = [];
  for (const { candidate } of ranked) {
    if (kept.length === MAX_KEPT) break;
    if (!kept.some((other) => repeats(candidate, other, steps))) kept.push(candidate);
  }
  return kept;
}
