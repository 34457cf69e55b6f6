// One step as a line of a ledger entry, such as: 2. then `npm test` in `web`, by a subagent: **failed**
import type { LedgerStep, StepOutcome } from "./episode.ts";
import { writeNotes } from "./ledger-step-notes.ts";
import { readCodes, writeCode } from "./ledger-text.ts";

const VERBS: Record<LedgerStep["kind"], string> = {
  shell: "",
  edit: "edit ",
  write: "write ",
  mcp: "call ",
  skill: "use skill ",
};
const ACTORS: Record<NonNullable<LedgerStep["by"]>, string> = { person: " by hand", subagent: " by a subagent" };
const OUTCOMES: Record<StepOutcome, string> = {
  ok: "",
  failed: ": **failed**",
  refused: ": **refused**",
  unknown: ": no result",
};

function anyOf(table: Record<string, string>): string {
  return Object.values(table).join("|").replaceAll("*", "\\*");
}

function byWording<Key extends string>(table: Record<Key, string>): Map<string | undefined, Key> {
  return new Map((Object.keys(table) as Key[]).map((key) => [table[key], key]));
}

const STEP = new RegExp(
  `^\\d+[.)] +(then )?(${anyOf(VERBS)})§( in §)?( under §)?(${anyOf(ACTORS)})?(${anyOf(OUTCOMES)})$`,
);
const KIND_OF = byWording(VERBS);
const ACTOR_OF = byWording(ACTORS);
const OUTCOME_OF = byWording(OUTCOMES);

/** The step's line, and under it one for each of its notes. */
export function writeStep(step: LedgerStep, index: number): string {
  const marker = `${index + 1}. `;
  let text = `${marker}${step.chained ? "then " : ""}${VERBS[step.kind]}${writeCode(step.text)}`;
  if (step.folder !== undefined) text += ` in ${writeCode(step.folder)}`;
  if (step.under !== undefined) text += ` under ${writeCode(step.under)}`;
  if (step.by) text += ACTORS[step.by];
  text += OUTCOMES[step.outcome];
  for (const note of writeNotes(step)) text += `\n${" ".repeat(marker.length)}- ${note}`;
  return text;
}

/** Undefined when the line is no step. */
export function readStep(line: string): LedgerStep | undefined {
  const { words, codes } = readCodes(line);
  const [, chained, verb, folder, under, actor, result] = STEP.exec(words) ?? [];
  const kind = KIND_OF.get(verb);
  const outcome = OUTCOME_OF.get(result);
  const text = codes.shift();
  if (!kind || !outcome || text === undefined) return undefined;
  const step: LedgerStep = { kind, text, outcome };
  if (folder) step.folder = codes.shift();
  if (under) step.under = codes.shift();
  if (actor) step.by = ACTOR_OF.get(actor);
  if (chained) step.chained = true;
  return step;
}
