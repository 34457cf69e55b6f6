import { byConfidence, type Contents } from "../../../vault-schema/contents.ts";
import { type Fault, faultText } from "../../../vault-schema/user-error.ts";
import { ownCommand } from "../../agents/own-command.ts";
import type { Curation, FullPlan } from "../../curating/curate.ts";
import type { Verdict } from "../../curator/verdict.ts";
import { handbookFaults } from "../../handbook/faults.ts";
import { bareReason, stateWord } from "../../text/verdict-words.ts";
import type { Vault } from "../../vault/vault.ts";
import { printTable } from "../table.ts";
import { print, type Span, type Style, styled, warn } from "../terminal.ts";

type Action = FullPlan["items"][number]["action"];

const ACTIONS: Record<Action, { style: Style; done: string }> = {
  promote: { style: "green", done: "promoted" },
  demote: { style: "yellow", done: "back among the drafts" },
  retire: { style: "dim", done: "retired" },
  merge: { style: "cyan", done: "merged" },
  archive: { style: "dim", done: "archived" },
  hold: { style: "yellow", done: "left for you" },
  keep: { style: "dim", done: "not ready" },
  trust: { style: "green", done: "trusted" },
  distrust: { style: "red", done: "no longer trusted" },
  cold: { style: "dim", done: "made cold" },
  hot: { style: "green", done: "made hot" },
  propose: { style: "yellow", done: "proposed" },
  expire: { style: "dim", done: "expiry" },
};

function actionSpan(item: { action: Action; queued?: true }): Span {
  return styled(ACTIONS[item.action].style, stateWord(item));
}

/** Those that need the person come first, and the most confident before the others. */
export function byUrgency(a: Verdict, b: Verdict): number {
  return Number(b.action === "hold") - Number(a.action === "hold") || byConfidence(a.draft, b.draft);
}

/** Drafts with what the curator would do with each. */
export function printVerdicts(verdicts: Verdict[]): void {
  printTable(
    ["draft", "confidence", "sessions", "curator", "why"],
    verdicts.map((verdict) => [
      styled("bold", verdict.draft.name),
      String(verdict.draft.confidence ?? "-"),
      String(verdict.draft.occurrences),
      actionSpan(verdict),
      bareReason(verdict.reason),
    ]),
  );
}

export function countsOf({ items }: FullPlan): string {
  const counts = Object.entries(ACTIONS).flatMap(([action, words]) => {
    const count = items.filter((item) => item.action === action).length;
    return count > 0 ? `${count} ${words.done}` : [];
  });
  return counts.join(", ");
}

/** Once it is done, the drafts that only lack evidence are counted and not listed. */
export function printPlan(plan: FullPlan, { done }: { done: boolean }): void {
  if (plan.items.length === 0) {
    print("There are no drafts to decide on.");
    return;
  }
  const rows = plan.items.flatMap((item) => {
    const left = plan.verdicts.find(({ draft, action }) => action === "keep" && draft.name === item.name);
    if (done && item.action === "keep" && left && !("queued" in left)) return [];
    return [[actionSpan((item.action === "keep" && left) || item), styled("bold", item.name), bareReason(item.reason)]];
  });
  if (rows.length > 0) printTable(["action", "name", "why"], rows);
  print(`${rows.length > 0 ? "\n" : ""}${done ? "Done" : "Dry run, nothing changed"}: ${countsOf(plan)}.`);
}

export function warnOfWithheld(withheld: Fault[]): void {
  for (const fault of withheld) warn(`Not committed: ${faultText(fault)}`);
}

export function warnOfUnreadable(unreadable: Fault[]): void {
  for (const fault of unreadable) warn(`Cannot be read: ${faultText(fault)}`);
}

export function warnOfHandbooks(contents: Contents): void {
  for (const fault of handbookFaults(contents)) warn(`Needs mending: ${faultText(fault)}`);
}

export function warnOfNotices(vault: Vault, { reminders, withheld }: Curation): void {
  warnOfWithheld(withheld);
  for (const { name, reason } of reminders)
    warn(`${name}: ${reason}. To have it back: ${ownCommand(vault, "restore", name)}`);
}

export function pausedNotice(vault: Vault): string {
  return `The curator is paused. To go on: ${ownCommand(vault, "curate", "--resume")}`;
}
