// The one reader of a draft or skill. Mining and people write English, and all other code takes its meaning from here.
import { uniqBy } from "es-toolkit/array";
import { type Passage, type Role, withRole } from "../../vault-schema/passages.ts";
import { argvOf, type CommandKind, classify, shellOf } from "../steps/index.ts";
import { type KnownFix, pitfallFixes, recoveryFixes } from "./fixes.ts";
import { commandsOf, type Instruction, instructionOf, type ProcedureStep, stepsOf } from "./instruction.ts";
import { readRule, type StandingRule } from "./rule.ts";
import { readTrigger, type Trigger } from "./trigger.ts";

/** A lesson, or some of its passages. */
export interface Readable {
  passages: Passage[];
  category?: string;
  description?: string;
  origin?: string;
  pattern?: string[];
}

export interface Procedure {
  /** Its Procedure section or, if it has none, the sections that play no other part. */
  instructions: Instruction[];
  /** Each once, in order. */
  steps: ProcedureStep[];
  /** It has no Procedure section, so its commands are a choice and not a sequence. */
  isLoose: boolean;
  /** It is the fix of an error, and no workflow. */
  isRecovery: boolean;
  trigger: Trigger;
  /** A recovery's own, and then one for each pitfall. */
  fixes: KnownFix[];
  rule: StandingRule | undefined;
}

/** Anything shorter would be found in the output of unrelated failures. */
const SHORTEST_ERROR = 8;

export function instructionsIn(note: Readable, ...roles: Role[]): Instruction[] {
  return withRole(note, ...roles).map(instructionOf);
}

/** The sections that may tell an agent to run something, apart from a script that repeats them. */
export const ACTING: Role[] = ["prerequisites", "procedure", "pitfalls", "verification", "other"];

/** All of a procedure but its steps and its rule, which take longer to work out. */
export function fixesOf(note: Readable): Omit<Procedure, "steps" | "rule"> {
  const isLoose = withRole(note, "procedure").length === 0;
  const isRecovery = note.category === "error-recovery";
  const instructions = instructionsIn(note, isLoose ? "other" : "procedure");
  const trigger = readTrigger(withRole(note, "when"), isRecovery ? note.description : undefined);
  const fixes = [
    ...(isRecovery ? recoveryFixes(trigger, instructions, note.origin === "mined") : []),
    ...pitfallFixes(withRole(note, "pitfalls"), instructions),
  ].filter(({ error }) => error.replace(/[\s…]/g, "").length >= SHORTEST_ERROR);
  return { instructions, isLoose, isRecovery, trigger, fixes };
}

export function procedureOf(note: Readable): Procedure {
  const read = fixesOf(note);
  return {
    ...read,
    steps: uniqBy(read.instructions.flatMap(stepsOf), ({ key }) => key),
    rule: note.category === "domain-pattern" ? readRule(note, read.instructions) : undefined,
  };
}

/** A simple command, in the forms by which two notes are compared. */
export interface CommandShape {
  kind: CommandKind;
  /** The program and its subcommands. */
  path: string;
  /** Its words, with placeholders and free text made alike. */
  shape: string;
}

export function shapesOf(instructions: Instruction[]): CommandShape[] {
  return commandsOf(instructions)
    .flatMap((text) => shellOf(text).commands)
    .map((command) => {
      const { kind, path } = classify(command);
      const words = argvOf(command).map((word) => (/[<\s$]/.test(word) ? "_" : word));
      return { kind, path, shape: words.join(" ") };
    });
}

/** The commands that do something; or, in a procedure that only looks, those. */
export function coreCommands(note: Readable): CommandShape[] {
  const all = shapesOf(procedureOf(note).instructions);
  const doing = all.filter(({ kind }) => kind !== "look" && kind !== "vcs-look");
  return doing.length > 0 ? doing : all;
}
