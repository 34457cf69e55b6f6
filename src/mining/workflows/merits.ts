import { countSessions, mean, share } from "../../../vault-schema/tally.ts";
import type { Run } from "./candidate.ts";
import type { Part } from "./part.ts";

/** Several modestly specific steps add up, and no number of guessable ones does. */
export function specificityOf(parts: Part[], isAskedFor: boolean): number {
  let guessable = 1;
  for (const { step } of parts) {
    guessable *= 1 - (step.specificity < 0.25 ? 0.02 : step.specificity * (step.partial ? 0.3 : 0.85));
  }
  // That the person has a name for it is one more thing that an agent would not know.
  return Math.min(1, 1 - guessable + (isAskedFor && guessable <= 0.7 ? 0.1 : 0));
}

/** Whether the runs had the same steps, in the same order, in the same form. `usual` leaves out the partial steps. */
export function consistencyOf(usual: Part[], orders: number[][]): number {
  const presence = mean(usual.map(({ slot }) => slot.size / orders.length));
  const inOrder = share(orders, (order) => order.every((number, index) => number > (order[index - 1] ?? 0)));
  const agreement = mean(usual.map(({ template }) => template.agreement));
  // One step cannot be out of order.
  return (0.45 * presence + 0.3 * inOrder + 0.25 * agreement) * (usual.length < 2 ? 0.25 : 1);
}

export function successOf(runs: Run[]): number {
  return share(runs, (run) => [...run.taken.values()].every(({ step }) => step.outcome !== "failed"));
}

/** Steps that are common on their own will meet in a few sessions, or in a small part of many, and be no routine. */
export function meetByChance(usual: Part[], runs: Run[]): boolean {
  if (usual.length < 2 || usual.some(({ intent }) => intent.goal)) return false;
  const telling = usual.filter(({ step }) => step.specificity >= 0.25);
  if (telling.length > 0 && telling.every(({ slot, occasions }) => slot.size < occasions / 4)) return true;
  const own = usual.filter(({ slot, occasions }) => slot.size >= occasions / 2);
  return own.length < 2 && countSessions(runs) < 5;
}
