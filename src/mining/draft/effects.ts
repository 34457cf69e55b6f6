import type { Phrase } from "../../../vault-schema/markdown.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { type Effects, effectsOf } from "../../shell/index.ts";
import { capitalize } from "../../text/wording.ts";
import type { ProcedureStep } from "../pattern.ts";
import { codeSeries, plainText, series } from "../series.ts";
import { intentOf } from "../steps/purpose.ts";
import { withCode } from "./inert.ts";

function serverOf({ text }: ProcedureStep): string {
  return text.split("/", 1)[0] ?? "";
}

function effectsOfStep(step: ProcedureStep): Effects {
  if (step.kind === "shell") return effectsOf(step.text);
  if (step.kind !== "mcp") return { programs: [], writes: [step.text], sends: [], destroys: [] };
  const sends = intentOf(step).reads ? [] : [`sends changes through the MCP server ${serverOf(step)}`];
  return { programs: [], writes: [], sends, destroys: [] };
}

function gather(steps: ProcedureStep[], part: keyof Effects): string[] {
  return unique(steps.flatMap((step) => effectsOfStep(step)[part]));
}

/** Others can see what it does. A project's own tool is known only by its verb. */
export function reachesOut(step: ProcedureStep): boolean {
  return (
    /\b(?:push|deploy|publish|release|upload|ship)$|^fastlane /.test(step.key) || effectsOfStep(step).sends.length > 0
  );
}

export function programsOf(steps: ProcedureStep[]): string[] {
  return gather(steps, "programs");
}

export function serversOf(steps: ProcedureStep[]): string[] {
  return unique(steps.filter(({ kind }) => kind === "mcp").map(serverOf));
}

export function effectsInWords(steps: ProcedureStep[]): Phrase[] {
  if (steps.length === 0) return ["Guidance only: it has no steps of its own."];
  const scripts = steps.flatMap(({ kind, text }) => (kind === "shell" ? (/^[\w.-]+\/[\w./-]+/.exec(text) ?? []) : []));
  const runs = unique([...programsOf(steps), ...scripts]);
  const [writes, sends, destroys] = [gather(steps, "writes"), gather(steps, "sends"), gather(steps, "destroys")];
  const sentences: Phrase[][] = [
    runs.length > 0 ? ["Runs ", ...codeSeries(runs), "."] : [],
    writes.length > 0 ? ["Writes ", ...codeSeries(writes), "."] : [],
    sends.length > 0 ? [capitalize(plainText(series(sends))), "."] : [],
    destroys.length > 0
      ? withCode(`Could destroy ${plainText(series(destroys))}.`)
      : ["Nothing in it is known to destroy work."],
  ];
  return sentences
    .filter((sentence) => sentence.length > 0)
    .flatMap((sentence, index) => (index === 0 ? sentence : [" ", ...sentence]));
}
