// Discovery knows a step only by its key and its place, so it treats a tool that nobody has seen like any other.
import type { Action } from "../timeline.ts";

/** In this many sessions, steps recur. */
export const MIN_RECURRENCE = 3;

/** How far apart two steps of one run may lie: a few commands, or one new prompt. */
export const REACH = 4.5;

/** The share of the runs that a step needs to be part of a workflow, and to be a step of some of its runs. */
export const SUPPORT = { core: 0.6, optional: 0.3 };
/** A step belongs to the runs if it is this many times likelier there than by chance. */
export const LIFT = 1.6;
export const MOST_STEPS = { core: 10, optional: 3 };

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
  /** If it was found by a request, the stems of that request's telling words. */
  asked?: string[];
}

/** A run of one step for each of these. */
export function startRuns(occasions: Action[]): Run[] {
  return occasions.map((anchor) => ({ anchor, session: anchor.session, taken: new Map([[anchor.key, anchor]]) }));
}

export function withSteps({ core, optional, runs, asked }: Candidate, isKept: (key: string) => boolean): Candidate {
  const kept = new Set([...core, ...optional].filter(isKept));
  return {
    asked,
    core: core.filter((key) => kept.has(key)),
    optional: optional.filter((key) => kept.has(key)),
    runs: runs.map((run) => ({ ...run, taken: new Map([...run.taken].filter(([key]) => kept.has(key))) })),
  };
}

/**
 * It passed, or it ran and nobody saw how that ended, as with a server in the background. A step behind a failure
 * never ran.
 */
export function wasTaken({ step, line, index, call }: Action): boolean {
  if (step.outcome !== "unknown") return step.outcome === "ok";
  for (let before = index - 1; line[before]?.call === call; before--)
    if (/^(?:failed|refused)$/.test(line[before]?.step.outcome ?? "")) return false;
  return true;
}
