import type { Contents } from "../../../vault-schema/contents.ts";
import { type Fault, faultText } from "../../../vault-schema/user-error.ts";
import { ownCommand } from "../../agents/own-command.ts";
import type { Curation, FullPlan } from "../../curating/curate.ts";
import type { Verdict } from "../../curator/verdict.ts";
import { handbookFaults } from "../../handbook/faults.ts";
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
  hold: { style: "yellow", done: "held" },
  keep: { style: "dim", done: "kept" },
  trust: { style: "green", done: "trusted" },
  distrust: { style: "red", done: "no longer trusted" },
  cold: { style: "dim", done: "made cold" },
  hot: { style: "green", done: "made hot" },
  propose: { style: "yellow", done: "proposed" },
  expire: { style: "dim", done: "expiry" },
};

function actionSpan(action: Action): Span {
  return styled(ACTIONS[action].style, action);
}

/** Drafts with what the curator would do with each. */
export function printVerdicts(verdicts: Verdict[]): void {
  printTable(
    ["draft", "confidence", "sessions", "curator", "why"],
    verdicts.map(({ draft, action, reason }) => [
      styled("bold", draft.name),
      String(draft.confidence ?? "-"),
      String(draft.occurrences),
      actionSpan(action),
      reason,
    ]),
  );
}

export function printPlan({ items }: FullPlan, { done }: { done: boolean }): void {
  if (items.length === 0) {
    print("There are no drafts to decide on.");
    return;
  }
  printTable(
    ["action", "name", "why"],
    items.map(({ name, action, reason }) => [actionSpan(action), styled("bold", name), reason]),
  );
  const counts = Object.entries(ACTIONS).flatMap(([action, words]) => {
    const count = items.filter((item) => item.action === action).length;
    return count > 0 ? `${count} ${words.done}` : [];
  });
  print(`\n${done ? "Done" : "Dry run, nothing changed"}: ${counts.join(", ")}.`);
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
