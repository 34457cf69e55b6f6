// Two candidates that serve one purpose, as one. A step that only one of them had becomes a step of some runs.
import { countSessions, unique } from "../../../vault-schema/tally.ts";
import type { Action } from "../timeline.ts";
import { type Candidate, MIN_RECURRENCE, type Run, SUPPORT, withSteps } from "./candidate.ts";

export function joinCandidates(first: Candidate, second: Candidate): Candidate {
  const runs = first.runs.map((run): Run => ({ ...run, taken: new Map(run.taken) }));
  const runOf = new Map<Action, Run>(runs.flatMap((run) => [...run.taken.values()].map((action) => [action, run])));
  for (const run of second.runs) {
    const same = [...run.taken.values()].map((action) => runOf.get(action)).find((found) => found !== undefined);
    if (same) same.taken = new Map([...run.taken, ...same.taken]);
    else runs.push(run);
  }
  const sessionsWith = (key: string): number => countSessions(runs.filter(({ taken }) => taken.has(key)));
  const hasSupport = (key: string, support: number): boolean =>
    sessionsWith(key) >= Math.max(MIN_RECURRENCE, support * countSessions(runs));
  const keys = unique([first, second].flatMap(({ core, optional }) => [...core, ...optional]));
  const core = keys.filter((key) => first.core.includes(key) || hasSupport(key, SUPPORT.core));
  const joined = { asked: first.asked, core, optional: keys.filter((key) => !core.includes(key)), runs };
  return withSteps(joined, (key) => hasSupport(key, SUPPORT.optional));
}
