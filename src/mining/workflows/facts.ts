// The steps of a project that recur often enough to be part of a workflow.
import { groupBy } from "../../../vault-schema/tally.ts";
import { hidesScript } from "../../steps/command.ts";
import { intentOf } from "../../steps/purpose.ts";
import type { Intent } from "../../tools/intents.ts";
import { type Action, isEdit, passed } from "../timeline.ts";
import { MIN_RECURRENCE, REACH, recurs } from "./candidate.ts";

/** A step with its retries and immediate repeats. */
export interface Occasion {
  first: Action;
  last: Action;
  /** The last attempt that passed, or else the last. */
  chosen: Action;
}

export interface StepFacts {
  intent: Intent;
  occasions: Occasion[];
  /** The share of the project's tasks that have it. */
  rate: number;
}

/** By key. */
export type Steps = Map<string, StepFacts>;

const IMMEDIATE = 0.5;

function occasionsOf(actions: Action[]): Occasion[] {
  const occasions: Occasion[] = [];
  for (const action of actions) {
    const open = occasions.at(-1);
    const gap = open?.last.line === action.line ? action.at - open.last.at : Number.POSITIVE_INFINITY;
    if (open && gap <= (passed(open.last) && !isEdit(action) ? IMMEDIATE : REACH)) {
      open.last = action;
      if (passed(action) || !passed(open.chosen)) open.chosen = action;
    } else occasions.push({ first: action, last: action, chosen: action });
  }
  return occasions;
}

function countTasks(actions: Action[]): number {
  return new Set(actions.map(({ opening }) => opening)).size;
}

/** `remedies` are the actions that fixed an error. They belong to its recovery. */
export function recurringSteps(all: Action[], remedies: Set<Action>): Steps {
  const tasks = countTasks(all);
  const steps: Steps = new Map();
  const routine = all.filter((action) => !remedies.has(action));
  for (const [key, actions] of groupBy(routine, (action) => action.key)) {
    // A stash gets an agent out of a corner, and is no part of what it set out to do.
    if (actions.length < MIN_RECURRENCE || hidesScript({ key }) || key.startsWith("git stash")) continue;
    const occasions = occasionsOf(actions);
    if (!actions.some(passed) || !recurs(occasions.map(({ chosen }) => chosen))) continue;
    const intent = intentOf({ key, command: actions.find(({ command }) => command)?.command });
    steps.set(key, { occasions, intent, rate: countTasks(actions) / tasks });
  }
  return steps;
}
