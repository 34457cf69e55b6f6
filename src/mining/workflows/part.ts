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
