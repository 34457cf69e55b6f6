// A skill's workflow, found in a session that did not load the skill.
import { type Action, passed } from "../../mining/timeline.ts";
import { type Outline, requiredSteps } from "../../procedure/index.ts";
import { departuresOf, hasPassed, isComplete, takes } from "./compare.ts";
import type { Departure } from "./record.ts";

/** How far apart two steps of one run may lie, as a difference of `Action.at`: a prompt and a few commands. */
const MAX_GAP = 8;

/** The work that leads up to the procedure's last step, from the earliest of its steps that is near enough. */
function stretchTo(goal: Action, outline: Outline): Action[] {
  const last = requiredSteps(outline).at(-1);
  const pending = new Set(outline.steps.filter((step) => step !== last));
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
export function runEndingAt(goal: Action, outline: Outline): Departure[] | undefined {
  const last = requiredSteps(outline).at(-1);
  if (!last || outline.isRecovery || outline.isLoose || !takes(goal, last.key) || !passed(goal)) return undefined;
  const stretch = stretchTo(goal, outline);
  const [first = goal] = stretch;
  // What took the first step's place lies just before the stretch.
  const before = goal.line.slice(Math.max(0, first.index - 1), first.index).filter(({ turn }) => turn === first.turn);
  const swaps = departuresOf(outline, [...before, ...stretch]).filter(({ kind }) => kind === "replace");
  const isDone = isComplete(outline, (step) => hasPassed(stretch, step) || swaps.some(({ key }) => key === step.key));
  if (!isDone) return undefined;
  // An agent that never read the skill skips steps and picks options for want of knowing better.
  return [...swaps, ...departuresOf(outline, stretch).filter(({ kind }) => kind === "add")];
}
