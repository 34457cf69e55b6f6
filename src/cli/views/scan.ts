import { shownPath } from "../../agents/own-command.ts";
import { type Discovery, historyFolders } from "../../capture/discover.ts";
import { describeSkipped } from "../../capture/skipped.ts";
import { type ScanReport, scan } from "../../scanning/scan.ts";
import { counted, grouped } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { showProgress } from "../progress.ts";
import { printFacts } from "../prose.ts";
import { warnOfWithheld } from "./plan.ts";

export async function scanWithProgress(vault: Vault, transcripts: Discovery): Promise<ScanReport> {
  const progress = showProgress("Reading");
  const report = await scan(vault, { transcripts, onProgress: progress.update }).finally(progress.stop);
  warnOfWithheld(report.withheld);
  return report;
}

function changes(counts: Record<string, number>): string {
  const made = Object.entries(counts).filter(([, count]) => count > 0);
  return made.map(([what, count]) => `${grouped(count)} ${what}`).join(", ") || "no change";
}

export function printScanReport({ captured, drafted, splits, overruled }: ScanReport): void {
  const { transcripts, changed, excluded, added, updated, renames } = captured;
  const rows = {
    Read: `${counted(transcripts, "transcript")}, ${changed === 0 ? "none" : grouped(changed)} new or changed`,
    Skipped: [describeSkipped(captured.skipped), excluded > 0 && counted(excluded, "excluded transcript")]
      .filter(Boolean)
      .join(", "),
    Ledger: changes({ [added === 1 ? "new entry" : "new entries"]: added, extended: updated }),
    Joined: [...renames].map(([old, name]) => `${old} is now ${name}`).join(", "),
    Split: Object.entries(splits)
      .map(([old, parts]) => `${old} is now ${parts.join(" and ")}`)
      .join(", "),
    Archived: overruled.map(({ path, reason }) => `${path}: ${reason}`).join("; "),
    Drafts: changes(Object.fromEntries(Object.entries(drafted).map(([what, names]) => [what, names.length]))),
  };
  printFacts(rows);
}

export function noHistoryNotice(paths: string[]): string {
  return `No agent history was found in ${(paths.length > 0 ? paths : historyFolders().map(shownPath)).join(", ")}.`;
}
