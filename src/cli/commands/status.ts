import type { Command } from "commander";
import { latest } from "../../../vault-schema/time.ts";
import { faultText } from "../../../vault-schema/user-error.ts";
import { readRecord } from "../../agents/connections.ts";
import { shownPath } from "../../agents/own-command.ts";
import { handbooksIn } from "../../handbook/read.ts";
import { readStatus, type Status } from "../../looking/status.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { printFacts } from "../prose.ts";
import { print, printJson, styled } from "../terminal.ts";
import { CONNECT, printNextSteps } from "../views/next-steps.ts";
import { printPending, stepsForDrafts } from "../views/pending.ts";
import { pausedNotice } from "../views/plan.ts";

function printCounts(status: Status, handbooks: number): void {
  const { vault, projects, sessions, episodes, drafts, waiting, skills, archived } = status;
  const last = latest(projects.map(({ lastActive }) => lastActive));
  const ledger = `${counted(episodes, "entry", "entries")} from ${counted(sessions, "session")} in ${counted(projects.length, "project")}`;
  const rows = {
    Vault: shownPath(vault),
    Ledger: last ? `${ledger}, the latest on ${last.slice(0, 10)}` : "empty",
    Drafts: waiting > 0 ? `${drafts}, ${waiting} waiting for you` : String(drafts),
    Skills: handbooks > 0 ? `${skills - handbooks}, and ${counted(handbooks, "handbook")}` : String(skills),
    Archive: String(archived),
  };
  printFacts(rows);
}

export async function showStatus(vault: Vault, { json }: Flags): Promise<void> {
  const { status, situation, verdicts } = await readStatus(vault);
  if (json) return printJson(status);
  printCounts(status, handbooksIn(situation.contents).length);
  printPending(verdicts);
  if (status.unreadable.length > 0) print();
  for (const fault of status.unreadable) print(styled("red", "Cannot be read: "), faultText(fault));
  if (status.paused) print(`\n${pausedNotice(vault)}`);
  if (status.episodes === 0)
    printNextSteps(vault, [
      ["Read your history", "scan"],
      ["See an example", "demo"],
    ]);
  else {
    const connect = readRecord(vault).connections.length === 0 ? [CONNECT] : [];
    printNextSteps(vault, [...connect, ...stepsForDrafts(vault, verdicts)]);
  }
}

export default function define(command: Command): void {
  command.option("--json", "print JSON").action(onVault(showStatus));
}
