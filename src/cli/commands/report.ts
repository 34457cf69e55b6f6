import type { Command } from "commander";
import { readReport } from "../../looking/report.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { printJson } from "../terminal.ts";
import { printForges, printReport, printSkillReport, printTraps } from "../views/report.ts";

async function run(vault: Vault, name: string | undefined, { json, all }: Flags & { all?: true }): Promise<void> {
  const report = await readReport(vault, name);
  if (json) printJson(report);
  else if (name === undefined) printReport(vault, report, all === true);
  else {
    for (const skill of report.skills) printSkillReport(skill);
    printTraps(report.traps);
    printForges(report.forges);
  }
}

export default function define(command: Command): void {
  command
    .argument("[name]", "one skill, with each of its uses and forges")
    .option("--all", "every failure, request and routine that recurs, with the ids of its entries")
    .option("--json", "print {recordBegins, costs, skills, lines, failures, traps, agreement, digest, forges}")
    .action(onVault(run));
}
