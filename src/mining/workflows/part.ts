import type { Intent } from "../../tools/intents.ts";
import type { ProcedureStep } from "../pattern.ts";
import type { Template } from "../templates/template.ts";
import type { Action } from "../timeline.ts";
import type { Slot } from "./order.ts";

/** A step with what stands behind it. */
export interface Part {
  step: ProcedureStep;
  intent: Intent;
  slot: Slot;
  /** The actions that passed. */
  proofs: Action[];
  template: Template;
  /** How often the step was taken in the project, in any workflow or none. */
  occasions: number;
}
