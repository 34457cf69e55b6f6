import { byConfidence } from "../../../vault-schema/contents.ts";
import type { Discovery } from "../../capture/discover.ts";
import { describeSkipped } from "../../capture/skipped.ts";
import type { Verdict } from "../../curator/verdict.ts";
import { type ScanReport, scan } from "../../scanning/scan.ts";
import { counted, grouped } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { showProgress } from "../progress.ts";
import { print, styled } from "../terminal.ts";
import { printVerdicts, warnOfWithheld } from "./plan.ts";

const MAX_ROWS = 15;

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

export function printScanReport({ captured, drafted, overruled }: ScanReport): void {
  const { transcripts, changed, excluded, added, updated, renames } = captured;
  const rows = {
    Read: `${counted(transcripts, "transcript")}, ${changed === 0 ? "none" : grouped(changed)} new or changed`,
    Skipped: [describeSkipped(captured.skipped), excluded > 0 && counted(excluded, "excluded transcript")]
      .filter(Boolean)
      .join(", "),
    Ledger: changes({ [added === 1 ? "new entry" : "new entries"]: added, extended: updated }),
    Joined: [...renames].map(([old, name]) => `${old} is now ${name}`).join(", "),
    Archived: overruled.map(({ path, reason }) => `${path}: ${reason}`).join("; "),
    Drafts: changes(Object.fromEntries(Object.entries(drafted).map(([what, names]) => [what, names.length]))),
  };
  for (const [label, value] of Object.entries(rows)) if (value) print(styled("dim", label.padEnd(9)), value);
}

/** Returns the name of the best, if there is any. */
export function printBestDrafts(verdicts: Verdict[]): string | undefined {
  const best = verdicts.toSorted((a, b) => byConfidence(a.draft, b.draft)).slice(0, MAX_ROWS);
  print();
  if (best.length === 0) print("No drafts are waiting. A draft needs work that recurs, as a rule in three sessions.");
  else printVerdicts(best);
  if (verdicts.length > best.length) print(styled("dim", `and ${verdicts.length - best.length} more`));
  return best[0]?.draft.name;
}
