// A skill's workflow, found in a line of work in which the skill was not loaded.
import { type Action, passed } from "../../mining/timeline.ts";
import { departuresOf, hasPassed, isComplete, takes } from "./compare.ts";
import type { Departure } from "./record.ts";
import { requiredSteps, type Yardstick } from "./yardstick.ts";

/** How far apart two steps of one run may lie, in a line's measure: a prompt and a few commands. */
const MAX_GAP = 8;

/** The work that leads up to the procedure's last step, from the earliest of its steps that is near enough. */
function stretchTo(goal: Action, yardstick: Yardstick): Action[] {
  const last = requiredSteps(yardstick).at(-1);
  const pending = new Set(yardstick.steps.filter((step) => step !== last));
  let first = goal;
  for (let index = goal.index - 1; index >= 0 && pending.size > 0; index--) {
    const action = goal.line[index] as Action;
    if (first.at - action.at > MAX_GAP || (action.key === goal.key && passed(action))) break;
    const step = [...pending].find(({ key }) => takes(action, key));
    if (step && pending.delete(step)) first = action;
  }
  return goal.line.slice(first.index, goal.index + 1);
}

/** How the run that ends with `goal` departed from the procedure, or nothing if no run ends there. */
export function runEndingAt(goal: Action, yardstick: Yardstick): Departure[] | undefined {
  const last = requiredSteps(yardstick).at(-1);
  if (!last || yardstick.isFix || yardstick.isLoose || !takes(goal, last.key) || !passed(goal)) return undefined;
  const stretch = stretchTo(goal, yardstick);
  const [first = goal] = stretch;
  // What took the first step's place lies just before the stretch.
  const before = goal.line.slice(Math.max(0, first.index - 1), first.index).filter(({ turn }) => turn === first.turn);
  const swaps = departuresOf(yardstick, [...before, ...stretch]).filter(({ kind }) => kind === "replace");
  const isDone = isComplete(yardstick, (step) => hasPassed(stretch, step) || swaps.some(({ key }) => key === step.key));
  if (!isDone) return undefined;
  // An agent that never read the skill skips steps and picks options for want of knowing better.
  return [...swaps, ...departuresOf(yardstick, stretch).filter(({ kind }) => kind === "add")];
}
