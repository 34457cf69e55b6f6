import { unique } from "../../../vault-schema/tally.ts";
import { COMMITS } from "../../steps/intents.ts";
import type { Intent } from "../../tools/intents.ts";
import type { Slot } from "../discover/order.ts";
import type { ProcedureStep } from "../pattern.ts";
import type { Template } from "../templates/template.ts";
import type { Action } from "../timeline.ts";

/** A step with what stands behind it. */
export interface Part {
  step: ProcedureStep;
  intent: Intent;
  slot: Slot;
  /** The actions that passed, or if too few are known to have, all that did not fail. */
  proofs: Action[];
  template: Template;
}

/** A step is bound to a workflow that has this share of the times that it was taken. */
const BOUND = 0.5;

/** It is seldom taken anywhere else. One that is taken over and over, as in driving a browser, is bound to nothing. */
export function isBound({ step, slot, proofs: [one] }: Part): boolean {
  const taken = one?.peers.filter(({ step }) => step.outcome !== "failed") ?? [];
  const calls = unique(taken.map(({ entry, call }) => `${entry.id} ${call}`));
  return !COMMITS.test(step.key) && slot.size >= BOUND * calls.length;
}
