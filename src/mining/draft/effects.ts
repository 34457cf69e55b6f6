import type { Phrase } from "../../../vault-schema/markdown.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { handsOverWork } from "../../shell/hands-over.ts";
import { type Effects, effectsOf } from "../../shell/index.ts";
import { effectSentences } from "../../text/effects.ts";
import type { ProcedureStep } from "../pattern.ts";
import { intentOf } from "../steps/purpose.ts";

function serverOf({ text }: ProcedureStep): string {
  return text.split("/", 1)[0] ?? "";
}

function effectsOfStep(step: ProcedureStep): Effects {
  if (step.kind === "shell") return effectsOf(step.text);
  if (step.kind !== "mcp") return { programs: [], writes: [step.text], sends: [], destroys: [] };
  const sends = intentOf(step).reads ? [] : [`sends changes through the MCP server ${serverOf(step)}`];
  return { programs: [], writes: [], sends, destroys: [] };
}

/** Others can see what it does. A project's own tool is known only by its verb. */
export function reachesOut(step: ProcedureStep): boolean {
  return (
    /\b(?:push|deploy|publish|release|upload|ship)$|^fastlane /.test(step.key) || effectsOfStep(step).sends.length > 0
  );
}

/** It records or sends work, so it is never taken as a habit. */
export function needsRequest(step: ProcedureStep): boolean {
  return reachesOut(step) || (step.kind === "shell" && handsOverWork(step.text));
}

export function programsOf(steps: ProcedureStep[]): string[] {
  return unique(steps.flatMap((step) => effectsOfStep(step).programs));
}

export function serversOf(steps: ProcedureStep[]): string[] {
  return unique(steps.filter(({ kind }) => kind === "mcp").map(serverOf));
}

export function effectsInWords(steps: ProcedureStep[]): Phrase[] {
  if (steps.length === 0) return ["Guidance only: it has no steps of its own."];
  const scripts = steps.flatMap(({ kind, text }) => (kind === "shell" ? (/^[\w.-]+\/[\w./-]+/.exec(text) ?? []) : []));
  const effects = [...steps.map(effectsOfStep), { programs: scripts, writes: [], sends: [], destroys: [] }];
  const sentences = effectSentences(effects);
  if (effects.every(({ destroys }) => destroys.length === 0))
    sentences.push(["Nothing in it is known to destroy work."]);
  return sentences.flatMap((sentence, index) => (index === 0 ? sentence : [" ", ...sentence]));
}
