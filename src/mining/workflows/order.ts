// One order for a workflow that ran in many, by a vote on each pair of steps.
import type { Action } from "../steps/timeline.ts";
import { addTo, bestBy, commonest, sum } from "../tally.ts";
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

/** The share of the vote for `a` coming first. */
function lead(a: Slot, b: Slot): number {
  let [first, all] = [0, 0];
  for (const [run, action] of a) {
    const other = b.get(run);
    if (!other) continue;
    const votes = other.call === action.call ? SAME_CALL_VOTES : 1;
    all += votes;
    if (action.index < other.index) first += votes;
  }
  return all === 0 ? 0.5 : first / all;
}

export function orderedSlots(candidate: Candidate): Slot[] {
  let left = slotsOf(candidate);
  const ordered: Slot[] = [];
  while (left.length > 0) {
    const others = left;
    const losses = (slot: Slot): number =>
      sum(others.map((other) => (other === slot ? 0 : Math.max(0, 0.5 - lead(slot, other)))));
    const next = bestBy(left, (slot) => -losses(slot)) as Slot;
    ordered.push(next);
    left = left.filter((slot) => slot !== next);
  }
  return ordered;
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
