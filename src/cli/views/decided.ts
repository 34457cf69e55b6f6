import type { Command } from "commander";
import type { Decided } from "../../deciding/decide.ts";
import { decisionWord } from "../../text/verdict-words.ts";
import type { LoggedDecision } from "../../vault/decision-log.ts";
import { shortId } from "../../vault/log.ts";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import { printProse } from "../prose.ts";
import { printTable } from "../table.ts";
import { printJson, styled } from "../terminal.ts";

const DONE: Record<string, string> = {
  promote: "Promoted",
  add: "Added",
  retire: "Dismissed",
  merge: "Merged",
  archive: "Archived",
  restore: "Restored",
  rename: "Renamed",
  scope: "Scoped",
  split: "Split",
  edit: "Edited",
  hot: "Made hot",
  cold: "Made cold",
  pin: "Pinned",
  unpin: "Unpinned",
  undo: "Undone for",
};

export function printDecided(decided: Decided[], json = false): void {
  if (json) printJson(decided.map(({ name, action, reason }) => ({ name, action, reason })));
  for (const { action, name, reason } of json ? [] : decided) {
    printProse(`${DONE[action] ?? action} `, styled("bold", name), `: ${reason}`);
  }
}

export function printDecisions(decisions: LoggedDecision[]): void {
  printTable(
    ["id", "date", "by", "action", "name", "why"],
    decisions.map(({ commit, at, by, action, name, reason, undone }) => [
      styled("yellow", shortId(commit)),
      at.slice(0, 10),
      by === "person" ? "you" : by,
      decisionWord({ action, by }),
      styled(undone ? "dim" : "bold", name),
      undone ? styled("dim", `(undone) ${reason}`) : reason,
    ]),
  );
}

/** Completes a command that only makes a decision, and prints it. */
export function decidesBy<Args extends unknown[]>(
  command: Command,
  decide: (vault: Vault, ...args: Args) => Promise<Decided | Decided[]>,
): void {
  command
    .option("--json", "print [{name, action, reason}]")
    .action(
      onVault(async (vault, ...args: Args) => printDecided([await decide(vault, ...args)].flat(), command.opts().json)),
    );
}
