// What commands do, in sentences.
import type { Phrase } from "../../vault-schema/markdown.ts";
import { unique } from "../../vault-schema/tally.ts";
import { codeSeries, plainText, series, withCodeSpans } from "./series.ts";
import { capitalize } from "./wording.ts";

type Part = "programs" | "writes" | "sends" | "destroys";

const SENTENCES: [Part, (items: string[]) => Phrase[]][] = [
  ["programs", (items) => ["Runs ", ...codeSeries(items), "."]],
  ["writes", (items) => ["Writes ", ...codeSeries(items), "."]],
  ["sends", (items) => [capitalize(plainText(series(items))), "."]],
  ["destroys", (items) => withCodeSpans(`Could destroy ${plainText(series(items))}.`)],
];

/** One sentence for each kind of effect that any of the commands has. */
export function effectSentences(effects: Record<Part, string[]>[]): Phrase[][] {
  return SENTENCES.flatMap(([part, sentence]) => {
    const items = unique(effects.flatMap((effect) => effect[part]));
    return items.length > 0 ? [sentence(items)] : [];
  });
}

/** A script of the project is nothing to install, so a command's own effects do not name it among their programs. */
export function scriptEffects(steps: { kind: string; text: string }[]): Record<Part, string[]> {
  const programs = steps.flatMap(({ kind, text }) => (kind === "shell" ? (/^[\w.-]+\/[\w./-]+/.exec(text) ?? []) : []));
  return { programs, writes: [], sends: [], destroys: [] };
}
