// A procedure without its wording: what a run is compared with. It is cached for every past version of a skill.
import { type Instruction, instructionOf, type ProcedureStep, stepsOf } from "./instruction.ts";
import type { Failure } from "./match-error.ts";
import { type Procedure, procedureOf, type Readable } from "./procedure.ts";

export interface OutlinedFix extends Failure {
  /** Of the steps that cure it. */
  keys: string[];
}

export interface Outline extends Pick<Procedure, "steps" | "isLoose" | "isRecovery"> {
  /** The keys of every step that the skill speaks of, in any section. */
  mentioned: string[];
  /** Those whose cure can be seen in a run. */
  fixes: OutlinedFix[];
}

export function keysOf(instructions: Instruction[]): string[] {
  return [...new Set(instructions.flatMap(stepsOf).map(({ key }) => key))];
}

export function outlineOf(note: Readable): Outline {
  const { steps, isLoose, isRecovery, fixes } = procedureOf(note);
  return {
    steps,
    isLoose,
    isRecovery,
    mentioned: keysOf([...note.passages.map(instructionOf), ...fixes.flatMap(({ cure }) => cure)]),
    fixes: fixes
      .map(({ error, commands, cure }) => ({ error, commands, keys: keysOf(cure) }))
      .filter(({ keys }) => keys.length > 0),
  };
}

/** Where every step is optional, they all count. */
export function requiredSteps({ steps }: Outline): ProcedureStep[] {
  const required = steps.filter(({ optional }) => !optional);
  return required.length > 0 ? required : steps;
}
