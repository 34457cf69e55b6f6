import type { Command } from "commander";
import { shownPath } from "../../agents/own-command.ts";
import { findTranscripts, historyFolders } from "../../capture/discover.ts";
import { previewCuration } from "../../curating/curate.ts";
import { mendWiring } from "../../setup/mend-wiring.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { print, printJson } from "../terminal.ts";
import { printNextSteps } from "../views/next-steps.ts";
import { printBestDrafts, printScanReport, scanWithProgress } from "../views/scan.ts";

async function run(vault: Vault, paths: string[], { json }: Flags): Promise<void> {
  const report = await scanWithProgress(vault, findTranscripts(paths));
  await mendWiring(vault);
  const { verdicts, items } = await previewCuration(vault);
  if (json) {
    return printJson({
      ...report.captured,
      renames: Object.fromEntries(report.captured.renames),
      drafts: report.drafted,
      overruled: report.overruled,
      plan: items,
    });
  }
  if (report.captured.transcripts === 0)
    print(`No agent history was found in ${(paths.length > 0 ? paths : historyFolders().map(shownPath)).join(", ")}.`);
  printScanReport(report);
  const best = printBestDrafts(verdicts);
  if (best)
    printNextSteps(vault, [
      ["Read a draft", "show", best],
      ["See them all", "list"],
      verdicts.some(({ action }) => action !== "keep" && action !== "hold")
        ? ["Let the curator act", "curate"]
        : ["Decide on them yourself", "review"],
    ]);
  else if (report.captured.transcripts === 0) printNextSteps(vault, [["See an example", "demo"]]);
}

export default function define(command: Command): void {
  command
    .argument("[path...]", "transcripts, or folders of them; without any, every host's history")
    .option("--json", "print JSON")
    .action(onVault(run));
}
