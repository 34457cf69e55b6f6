import { groupBy } from "../../../vault-schema/tally.ts";
import type { Action } from "../timeline.ts";

export const MIN_RECURRENCE = 3;

/** How far from a run's other steps one may lie. */
export const REACH = 4.5;

/** One time through a workflow. */
export interface Run {
  anchor: Action;
  session: string;
  /** The action that stands for each of the workflow's steps that this run took. */
  taken: Map<string, Action>;
}

/** Steps that may be a workflow, by their keys. */
export interface Candidate {
  /** Those that most runs have. */
  core: string[];
  optional: string[];
  runs: Run[];
}

/** In three sessions, or three times within one. */
export function recurs(runs: { session: string }[]): boolean {
  const sessions = groupBy(runs, (run) => run.session);
  return sessions.size >= MIN_RECURRENCE || [...sessions.values()].some((own) => own.length >= MIN_RECURRENCE);
}

export function withSteps({ runs }: Candidate, core: string[], optional: string[]): Candidate {
  const isKept = ([key]: [string, Action]): boolean => core.includes(key) || optional.includes(key);
  return { core, optional, runs: runs.map((run) => ({ ...run, taken: new Map([...run.taken].filter(isKept)) })) };
}
