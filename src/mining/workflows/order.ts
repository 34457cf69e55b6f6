// One order for a workflow that ran in many, by a vote on each pair of steps.
import { addTo, commonest } from "../../../vault-schema/tally.ts";
import type { Action } from "../timeline.ts";
import { type Candidate, MIN_RECURRENCE, REACH, type Run } from "./candidate.ts";

/** One step of a procedure. A key may have two, as in: push the branch, delete it, push the deletion. */
export type Slot = Map<Run, Action>;

/** `a && b` was meant in that order, where two separate calls may be the end of one round and the start of the next. */
const SAME_CALL_VOTES = 4;

/** A second, different use of a step's key in a run, filed under the step that it follows. */
function secondUses(run: Run): [place: string, action: Action][] {
  const taken = [...run.taken.values()].sort((a, b) => a.index - b.index);
  const [first, last] = [taken[0], taken.at(-1)];
  if (!first || !last) return [];
  const found = new Map<string, Action>();
  let previous = first;
  for (let index = first.index + 1; index <= last.index + 3; index++) {
    const action = first.line[index];
    if (!action || action.at - last.at > REACH / 2) break;
    const own = run.taken.get(action.key);
    if (own === action) previous = action;
    else if (
      own?.command &&
      own.step.outcome === "ok" &&
      action.step.outcome === "ok" &&
      own.step.text !== action.step.text
    ) {
      // Straight after itself, only the very same command each time is a step; anything else is another try.
      const place = `${action.key}\n${previous.key === action.key ? action.step.text : previous.key}`;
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

/** The numbers of the steps that a run took, in its own order. */
export function stepNumbers(run: Run, slots: Slot[]): number[] {
  const taken = slots.flatMap((slot, position) =>
    slot.has(run) ? [{ number: position + 1, index: slot.get(run)?.index ?? 0 }] : [],
  );
  return taken.sort((a, b) => a.index - b.index).map(({ number }) => number);
}

/** The two steps that runs most often took the other way round, with the number of those runs. */
export function commonestSwap(orders: number[][]): { earlier: number; later: number; runs: number } | undefined {
  const swaps = orders.flatMap((order) =>
    order.flatMap((later, index) => ((order[index + 1] ?? later) < later ? [[order[index + 1] ?? 0, later]] : [])),
  );
  const top = commonest(swaps, String);
  const [earlier, later] = top[0] ?? [];
  return earlier && later ? { earlier, later, runs: top.length } : undefined;
}
