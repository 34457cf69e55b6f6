// The runs behind a draft or skill, held against its procedure as that reads now.
import type { Draft } from "../../vault-schema/contents.ts";
import type { Evidence } from "../../vault-schema/evidence.ts";
import type { EvidenceRun, StepPlace } from "../../vault-schema/finding.ts";
import type { Note } from "../../vault-schema/note.ts";
import { markdownOf, readPassages } from "../../vault-schema/passages.ts";
import { bestBy } from "../../vault-schema/tally.ts";
import { type Instruction, instructionOf, stepsOf } from "../procedure/index.ts";
import { stepOf } from "../steps/index.ts";
import { stepItems } from "./changes/sections.ts";

/** One run, in the numbers that the steps have now, from 1. */
export interface Divergence {
  /** In the run's own order. */
  taken: { step: number; place: StepPlace | undefined }[];
  skipped: number[];
  /** The fewest steps without which the others are in order. */
  outOfOrder: number[];
}

export interface Comparison {
  steps: Instruction[];
  /** The steps that some run took. Of the others the evidence says nothing. */
  proven: number[];
  runs: (EvidenceRun & Divergence)[];
}

/** The ways in which a step may still be one that was counted, the surest first. */
const LIKENESSES: ((step: Instruction, counted: string) => boolean)[] = [
  (step, counted) => [...step.commands, step.call, ...stepsOf(step).map(({ text }) => text)].includes(counted),
  ({ code }, counted) => code.some(({ text }) => text === counted),
  (step, counted) => stepsOf(step).some(({ kind, key }) => key === stepOf({ kind, text: counted }).key),
];

/** For each step that was counted, the number that it has now, if it is still there. */
function renumber(counted: string[], steps: Instruction[]): (number | undefined)[] {
  const numbers: (number | undefined)[] = [];
  for (const isLike of LIKENESSES) {
    for (const [index, text] of counted.entries()) {
      if (numbers[index]) continue;
      numbers[index] = steps.findIndex((step, at) => !numbers.includes(at + 1) && isLike(step, text)) + 1 || undefined;
    }
  }
  return numbers;
}

export function outOfOrder(taken: number[]): number[] {
  const risings: number[][] = [];
  const longest = (among: number[][]): number[] => bestBy(among, ({ length }) => length) ?? [];
  for (const step of taken) risings.push([...longest(risings.filter((one) => (one.at(-1) ?? 0) < step)), step]);
  const inOrder = longest(risings);
  return taken.filter((step) => !inOrder.includes(step));
}

function instructionsOf(note: Note): Instruction[] {
  const passages = readPassages(note);
  return stepItems(note)
    .flatMap((item) => passages.find(({ markdown }) => markdown === markdownOf(note, item)) ?? [])
    .map(instructionOf);
}

/** Only the steps of a mined draft can have been changed since its evidence was written. */
export function mayHaveShifted({ origin, edited }: Draft): boolean {
  return origin === "mined" && edited.text;
}

/** What the runs' numbers stand for. Evidence that does not say goes by the `original` text that it was written with. */
export function countedSteps(evidence: Evidence, original: Note | undefined): string[] {
  if (evidence.countedSteps.length > 0 || !original) return evidence.countedSteps;
  const steps = instructionsOf(original);
  if (steps.length !== Math.max(...evidence.runs.flatMap((run) => run.steps))) return [];
  return steps.map((step) => step.commands.at(-1) ?? stepsOf(step)[0]?.text ?? "");
}

/** `counted` holds the steps that the runs' numbers stand for. */
export function compareRuns(note: Note, runs: EvidenceRun[], counted: string[]): Comparison {
  const steps = instructionsOf(note);
  const numbers = renumber(counted, steps);
  const renumbered = runs.map((run) => {
    const taken = run.steps.flatMap((number, index) => {
      const step = numbers[number - 1];
      return step ? { step, place: run.places?.[index] } : [];
    });
    return { run, taken, order: taken.map(({ step }) => step) };
  });
  const proven = steps
    .map((_, index) => index + 1)
    .filter((step) => renumbered.some(({ order }) => order.includes(step)));
  return {
    steps,
    proven,
    runs: renumbered.map(({ run, taken, order }) => ({
      ...run,
      taken,
      skipped: run.steps.length > 0 ? proven.filter((step) => !order.includes(step)) : [],
      outOfOrder: outOfOrder(order),
    })),
  };
}

export function diverges(run: Divergence): boolean {
  return run.skipped.length + run.outOfOrder.length > 0;
}
