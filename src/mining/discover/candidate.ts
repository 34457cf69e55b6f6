// Discovery knows a step only by its key and its place, so it treats a tool that nobody has seen like any other.
import type { Action } from "../timeline.ts";

/** In this many sessions, steps recur. */
export const MIN_RECURRENCE = 3;

/** How far apart two steps of one run may lie: a few commands, or one new prompt. */
export const REACH = 4.5;

/** One time through a workflow. */
export interface Run {
  anchor: Action;
  session: string;
  /** The action that stands for each of the workflow's steps that this run took. */
  taken: Map<string, Action>;
}

/** Steps that belong together, by their keys. */
export interface Candidate {
  /** Those that most runs have. */
  core: string[];
  optional: string[];
  runs: Run[];
}

/** A run of one step for each of these. */
export function startRuns(occasions: Action[]): Run[] {
  return occasions.map((anchor) => ({ anchor, session: anchor.session, taken: new Map([[anchor.key, anchor]]) }));
}

export function withSteps({ core, optional, runs }: Candidate, isKept: (key: string) => boolean): Candidate {
  return {
    core: core.filter(isKept),
    optional: optional.filter(isKept),
    runs: runs.map((run) => ({ ...run, taken: new Map([...run.taken].filter(([key]) => isKept(key))) })),
  };
}
