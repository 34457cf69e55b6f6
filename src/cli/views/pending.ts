// The drafts on which something is about to happen, or waits for the person.
import type { Verdict } from "../../curator/verdict.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, styled } from "../terminal.ts";
import type { NextStep } from "./next-steps.ts";
import { byUrgency, printVerdicts } from "./plan.ts";

const MOST_ROWS = 10;

export function printPending(verdicts: Verdict[]): void {
  const pending = verdicts.filter(({ action }) => action !== "keep").sort(byUrgency);
  if (pending.length === 0) return;
  print();
  printVerdicts(pending.slice(0, MOST_ROWS));
  if (pending.length > MOST_ROWS) print(styled("dim", `and ${pending.length - MOST_ROWS} more`));
}

export function stepsForDrafts({ settings }: Vault, verdicts: Verdict[]): NextStep[] {
  const waiting = verdicts.filter(({ action }) => action === "hold").length;
  const steps: NextStep[] = [];
  if (!settings.curator.paused && verdicts.some(({ action }) => action !== "keep" && action !== "hold"))
    steps.push(["Let the curator act", "curate"]);
  if (waiting > 0) steps.push([`Decide on ${counted(waiting, "draft")}`, "review"]);
  if (verdicts.length > 0) steps.push(["See all drafts", "list", "drafts"]);
  return steps;
}
