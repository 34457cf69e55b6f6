// How often each step of a project is taken, and how often it lies near any other by chance.
import { countSessions, groupBy } from "../../../vault-schema/tally.ts";
import { type Action, isEdit } from "../timeline.ts";
import { MIN_RECURRENCE, REACH, wasTaken } from "./candidate.ts";

export interface StepCount {
  /** One action for each time that the step was taken, with its retries and immediate repeats left out. */
  occasions: Action[];
  /** The share of all occasions of the project's other steps that have this one within reach. */
  baseRate: number;
}

/** An occasion, with what a search asks of its step. */
export interface Place {
  action: Action;
  key: string;
  at: number;
  isFile: boolean;
  occasions: number;
}

export interface Counts {
  steps: Map<string, StepCount>;
  /** Each line of work with only those occasions. */
  lines: Map<Action[], Place[]>;
  /** Where each occasion stands in its line there. */
  positions: Map<Action, number>;
}

/** A step that passed and is run again this soon is the same occasion, such as the tests of a second package. */
const IMMEDIATE = 0.5;
/** Bounds the work around one action, in a long run of edits. */
const MOST_NEIGHBOURS = 40;

/** Of a step with its retries, the most usual try that passed stands for them all, and of equals the last. */
function occasionsOf(actions: Action[]): Action[] {
  const alike = groupBy(actions, ({ step }) => step.text);
  const worthOf = (action: Action | undefined): number =>
    action?.step.outcome === "ok" ? (alike.get(action.step.text)?.length ?? 0) : 0;
  const occasions: Action[] = [];
  for (const [index, action] of actions.entries()) {
    const [previous, chosen] = [actions[index - 1], occasions.at(-1)];
    const gap = previous?.line === action.line ? action.at - previous.at : Number.POSITIVE_INFINITY;
    const isDone = previous?.step.outcome === "ok" && action.command !== undefined;
    if (gap > (isDone ? IMMEDIATE : REACH)) occasions.push(action);
    else if (worthOf(action) >= worthOf(chosen)) occasions[occasions.length - 1] = action;
  }
  return occasions.filter(({ step }) => step.outcome !== "refused");
}

interface Search {
  reach: number;
  /** It ends where this step was taken. */
  until: string;
  isWanted?: (place: Place) => boolean;
}

/** The occasions within reach of one, the nearest first. */
export function around({ lines, positions }: Counts, action: Action, { reach, until, isWanted }: Search): Action[] {
  const [line = [], position = 0] = [lines.get(action.line), positions.get(action)];
  const found: Action[] = [];
  for (const direction of [-1, 1]) {
    for (let away = 1; away <= MOST_NEIGHBOURS; away++) {
      const other = line[position + direction * away];
      if (!other || other.key === until || Math.abs(other.at - action.at) > reach) break;
      if (!isWanted || isWanted(other)) found.push(other.action);
    }
  }
  return found.sort((a, b) => Math.abs(a.at - action.at) - Math.abs(b.at - action.at));
}

export function countSteps(actions: Action[]): Counts {
  const recurring = [...groupBy(actions, ({ key }) => key)]
    .map(([key, own]) => ({ key, occasions: occasionsOf(own) }))
    .filter(({ occasions }) => countSessions(occasions) >= MIN_RECURRENCE && occasions.some(wasTaken));
  const all = new Set(recurring.flatMap(({ occasions }) => occasions));
  const totals = new Map(recurring.map(({ key, occasions }) => [key, occasions.length]));
  const places = actions
    .filter((action) => all.has(action))
    .map(
      (action): Place => ({
        action,
        key: action.key,
        at: action.at,
        isFile: isEdit(action),
        occasions: totals.get(action.key) ?? 0,
      }),
    );
  const lines = groupBy(places, ({ action }) => action.line);
  const positions = new Map(
    [...lines.values()].flatMap((line) => line.map(({ action }, index) => [action, index] as const)),
  );
  const counts: Counts = { steps: new Map(), lines, positions };
  const near = new Map<string, number>();
  for (const action of all)
    for (const key of new Set(around(counts, action, { reach: REACH, until: action.key }).map((other) => other.key)))
      near.set(key, (near.get(key) ?? 0) + 1);
  for (const { key, occasions } of recurring)
    counts.steps.set(key, {
      occasions,
      baseRate: Math.max(near.get(key) ?? 0, 1) / Math.max(all.size - occasions.length, 1),
    });
  return counts;
}
