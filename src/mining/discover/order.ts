// One order for a workflow that ran in many, by a vote on each pair of steps.
import { addTo } from "../../../vault-schema/tally.ts";
import type { Taken } from "../pattern.ts";
import type { Action } from "../timeline.ts";
import { type Candidate, MIN_RECURRENCE, REACH, type Run } from "./candidate.ts";

/** One step of a procedure. A key may have two, as in: push the branch, delete it, push the deletion. */
export type Slot = Map<Run, Action>;

/** `a && b` was meant in that order, where two separate calls may be the end of one round and the start of the next. */
const SAME_CALL_VOTES = 4;

/** How many steps before and after a run may still hold a second use. */
const MARGIN = 3;

/** A second, different use of a step's key in a run, filed under the step that it follows. */
function secondUses(run: Run): [place: string, action: Action][] {
  const taken = [...run.taken.values()].sort((a, b) => a.index - b.index);
  const [first, last] = [taken[0], taken.at(-1)];
  if (!first || !last) return [];
  const found = new Map<string, Action>();
  let previous = "";
  for (let index = first.index - MARGIN; index <= last.index + MARGIN; index++) {
    const action = first.line[index];
    if (!action || Math.max(action.at - last.at, first.at - action.at) > REACH / 2) continue;
    // What was done before the prompt belongs to the run before.
    if (index < first.index && action.turn !== first.turn) continue;
    const own = run.taken.get(action.key);
    if (own === action) previous = action.key;
    else if (
      own?.command &&
      own.step.outcome === "ok" &&
      action.step.outcome === "ok" &&
      (own.step.text !== action.step.text ||
        (!own.command.classification.check && previous !== action.key && index > own.index))
    ) {
      // Straight after itself, only the very same command each time is a step; anything else is another try.
      const place = `${action.key}\n${previous === action.key ? action.step.text : previous}`;
      if (!found.has(place)) found.set(place, action);
    }
  }
  return [...found];
}

function slotsOf({ core, optional, runs }: Candidate): Slot[] {
  const slots = [...core, ...optional].map(
    (key): Slot => new Map(runs.flatMap((run) => (run.taken.has(key) ? [[run, run.taken.get(key) as Action]] : []))),
  );
  const seconds = new Map<string, [Run, Action][]>();
  for (const run of runs) for (const [place, action] of secondUses(run)) addTo(seconds, place, [run, action]);
  const steady = [...seconds.values()].filter((uses) => uses.length >= Math.max(MIN_RECURRENCE, runs.length / 2));
  return [...slots, ...steady.map((uses) => new Map(uses))].filter((slot) => slot.size > 0);
}

/** By how many votes `a` comes before `b`. */
function lead(a: Slot, b: Slot): number {
  let margin = 0;
  for (const [run, action] of a) {
    const other = b.get(run);
    if (other) margin += Math.sign(other.index - action.index) * (other.call === action.call ? SAME_CALL_VOTES : 1);
  }
  return margin;
}

/** Ranked pairs: the clearest votes are settled first, and a vote that would contradict them is passed over. */
export function orderedSlots(candidate: Candidate): Slot[] {
  const slots = slotsOf(candidate);
  const votes = slots.flatMap((first, index) =>
    slots.slice(index + 1).map((second) => ({ first, second, margin: lead(first, second) })),
  );
  const followers = new Map(slots.map((slot) => [slot, new Set([slot])]));
  for (const { first, second, margin } of votes.sort((a, b) => Math.abs(b.margin) - Math.abs(a.margin))) {
    const [earlier, later] = margin >= 0 ? [first, second] : [second, first];
    const afterLater = followers.get(later) ?? new Set();
    if (afterLater.has(earlier)) continue;
    for (const own of followers.values()) if (own.has(earlier)) for (const slot of afterLater) own.add(slot);
  }
  return slots.sort((a, b) => (followers.get(b)?.size ?? 0) - (followers.get(a)?.size ?? 0));
}

/** The steps that a run took, in its own order. */
export function stepsTaken(run: Run, slots: Slot[]): Taken[] {
  const taken = slots.flatMap((slot, position) => {
    const action = slot.get(run);
    return action ? { number: position + 1, action } : [];
  });
  return taken.sort((a, b) => a.action.index - b.action.index);
}
