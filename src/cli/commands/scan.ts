import type { Command } from "commander";
import { readRecord } from "../../agents/connections.ts";
import { findTranscripts } from "../../capture/discover.ts";
import { previewCuration } from "../../curating/curate.ts";
import { mendWiring } from "../../setup/mend-wiring.ts";
import { listShards } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { print, printJson } from "../terminal.ts";
import { printNextSteps } from "../views/next-steps.ts";
import { printPending, stepsForDrafts } from "../views/pending.ts";
import { noHistoryNotice, printScanReport, scanWithProgress } from "../views/scan.ts";

async function run(vault: Vault, paths: string[], { json }: Flags): Promise<void> {
  const isFirst = listShards(vault).length === 0;
  const report = await scanWithProgress(vault, findTranscripts(paths));
  await mendWiring(vault);
  const plan = await previewCuration(vault);
  if (json) {
    return printJson({
      ...report.captured,
      renames: Object.fromEntries(report.captured.renames),
      splits: report.splits,
      drafts: report.drafted,
      overruled: report.overruled,
      plan: plan.items,
    });
  }
  const hasHistory = report.captured.transcripts > 0;
  if (!hasHistory) print(noHistoryNotice(paths));
  if (isFirst) {
    const [{ printCosts }, { readCosts }] = await Promise.all([
      import("../views/costs.ts"),
      import("../../looking/costs/index.ts"),
    ]);
    printCosts(vault, await readCosts(vault, plan));
  }
  printScanReport(report);
  if (!isFirst) printPending(plan.verdicts);
  const steps = stepsForDrafts(vault, plan.verdicts);
  if (!hasHistory && steps.length === 0) steps.push(["See an example", "demo"]);
  if (hasHistory && readRecord(vault).connections.length === 0) steps.push(["Connect your agents", "install"]);
  printNextSteps(vault, steps);
}

export default function define(command: Command): void {
  command
    .argument("[path...]", "transcripts, or folders of them; without any, every host's history")
    .option("--json", "print JSON")
    .action(onVault(run));
}
