// The runs behind a draft, with the steps at which each left the procedure.
import type { Draft } from "../../../vault-schema/contents.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { ledgerId } from "../../../vault-schema/ledger-entry.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { compareRuns, countedSteps, type Divergence, diverges, mayHaveShifted } from "../../curator/divergence.ts";
import { print, type Span, styled } from "../terminal.ts";
import { printMarkdown } from "../views/lesson.ts";

const MOST_RUNS = 10;

/** The marks carry the meaning, so it holds without colour. */
function track({ taken, skipped, outOfOrder }: Divergence): Span[] {
  const spans = taken.map(({ step }): Span => (outOfOrder.includes(step) ? styled("yellow", `${step}↺ `) : `${step} `));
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
  printMarkdown(note.source.slice(evidence.start, evidence.summaryEnd));
  const counted = countedSteps(evidence, mayHaveShifted(draft) ? undefined : note);
  const { steps, proven, runs } = compareRuns(note, draft.runs, counted);
  const diverging = runs.filter(diverges);
  const shown = new Set([...new Set([...diverging, ...runs])].slice(0, MOST_RUNS));
  const width = (process.stdout.columns || 80) - 14;
  print();
  for (const run of runs.filter((one) => shown.has(one))) {
    print(
      styled("dim", `${ledgerId(run.path) ?? ""}  `),
      run.label.length > width ? `${run.label.slice(0, width - 1)}…` : run.label,
    );
    if (diverging.includes(run)) print(" ".repeat(14), "steps ", ...track(run));
  }
  if (runs.length > shown.size) print(styled("dim", `and ${runs.length - shown.size} more in ${draft.path}`));
  if (proven.length === 0) return;
  const which = proven.length < steps.length ? "every step that has evidence" : "every step";
  if (diverging.length === 0) print(`\nEvery run took ${which}, in this order.`);
  else print(`\n${diverging.length} of ${runs.length} listed runs diverge (✗ skipped, ↺ out of order):`);
  for (const [index, { markdown }] of steps.entries()) {
    const count = (key: "skipped" | "outOfOrder"): number => runs.filter((run) => run[key].includes(index + 1)).length;
    const marks = [
      !proven.includes(index + 1) && "no evidence",
      count("skipped") > 0 && `✗ in ${count("skipped")}`,
      count("outOfOrder") > 0 && `↺ in ${count("outOfOrder")}`,
    ].filter(Boolean);
    if (marks.length > 0) printMarkdown(`${index + 1}. ${markdown.split("\n")[0]}  [${marks.join(", ")}]`);
  }
}
