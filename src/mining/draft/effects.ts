import type { Phrase } from "../../../vault-schema/markdown.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { serverOf, stepOf } from "../../steps/index.ts";
import { effectSentences, scriptEffects } from "../../text/effects.ts";
import type { ProcedureStep } from "../pattern.ts";

/** Others can see what it does. A project's own tool is known only by its verb. */
export function reachesOut(step: ProcedureStep): boolean {
  return (
    /\b(?:push|deploy|publish|release|upload|ship)$|^fastlane /.test(step.key) ||
    stepOf(step).effects().sends.length > 0
  );
}

/** It records or sends work, so it is never taken as a habit. */
export function needsRequest(step: ProcedureStep): boolean {
  return reachesOut(step) || stepOf(step).handsOverWork();
}

/** What is said of a step that passes a guard. */
export const ONCE_APPROVED = "once the user has approved it";

/** It gets past a review, a confirmation or a permission, which one approval in the past does not allow for good. */
export function passesGuard(step: Pick<ProcedureStep, "kind" | "text">): boolean {
  return stepOf(step)
    .risks()
    .some(({ kind }) => kind === "past-a-guard");
}

export function programsOf(steps: ProcedureStep[]): string[] {
  return unique(steps.flatMap((step) => stepOf(step).effects().programs));
}

export function serversOf(steps: ProcedureStep[]): string[] {
  return unique(steps.filter(({ kind }) => kind === "mcp").map(({ text }) => serverOf(text)));
}

export function effectsInWords(steps: ProcedureStep[]): Phrase[] {
  if (steps.length === 0) return ["Guidance only: it has no steps of its own."];
  const effects = [...steps.map((step) => stepOf(step).effects()), scriptEffects(steps)];
  const sentences = effectSentences(effects);
  if (effects.every(({ destroys }) => destroys.length === 0))
    sentences.push(["Nothing in it is known to destroy work."]);
  return sentences.flatMap((sentence, index) => (index === 0 ? sentence : [" ", ...sentence]));
}
