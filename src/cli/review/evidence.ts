// The runs behind a draft, with the steps at which each left the procedure.
import type { Draft } from "../../../vault-schema/contents.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { ledgerId } from "../../../vault-schema/ledger-entry.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { markdownOf } from "../../../vault-schema/passages.ts";
import { stepItems } from "../../curator/changes/sections.ts";
import { type Divergence, divergenceOf } from "../../curator/divergence.ts";
import { print, type Span, styled } from "../terminal.ts";
import { printMarkdown } from "../views/lesson.ts";

const MOST_RUNS = 10;

/** The marks carry the meaning, so it holds without colour. */
function track(taken: number[], { skipped, late }: Divergence): Span[] {
  const spans = taken.map((step): Span => (late.includes(step) ? styled("yellow", `${step}↺ `) : `${step} `));
  return [...spans, ...skipped.map((step) => styled("red", `${step}✗ `))];
}

export function printEvidence(draft: Draft): void {
  const note = parseNote(draft.path, draft.text);
  const evidence = readEvidence(note);
  print();
  if (!evidence) {
    print("It has no evidence: it was written, not mined.");
    return;
  }
  printMarkdown(note.source.slice(evidence.start, evidence.runsStart).replace(/Seen in:\s*$/, ""));
  const steps = stepItems(note).map((step) => markdownOf(note, step).split("\n")[0] ?? "");
  const runs = draft.runs.map((run) => ({
    ...run,
    ...divergenceOf(run.steps, run.steps.length > 0 ? steps.length : 0),
  }));
  const diverging = runs.filter(({ skipped, late }) => skipped.length + late.length > 0);
  const shown = new Set([...new Set([...diverging, ...runs])].slice(0, MOST_RUNS));
  const width = (process.stdout.columns || 80) - 14;
  print();
  for (const run of runs.filter((one) => shown.has(one))) {
    print(
      styled("dim", `${ledgerId(run.path) ?? ""}  `),
      run.label.length > width ? `${run.label.slice(0, width - 1)}…` : run.label,
    );
    if (diverging.includes(run)) print(" ".repeat(14), "steps ", ...track(run.steps, run));
  }
  if (runs.length > shown.size) print(styled("dim", `and ${runs.length - shown.size} more in ${draft.path}`));
  if (diverging.length === 0) {
    if (runs.some((run) => run.steps.length > 0)) print("\nEvery run took every step, in this order.");
    return;
  }
  print(`\n${diverging.length} of ${runs.length} listed runs diverge (✗ skipped, ↺ out of order):`);
  for (const [index, step] of steps.entries()) {
    const count = (key: keyof Divergence): number => runs.filter((run) => run[key].includes(index + 1)).length;
    const marks = [count("skipped") > 0 && `✗ in ${count("skipped")}`, count("late") > 0 && `↺ in ${count("late")}`];
    if (marks.some(Boolean)) printMarkdown(`${index + 1}. ${step}  [${marks.filter(Boolean).join(", ")}]`);
  }
}
