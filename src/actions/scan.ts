import type { Fault } from "../../vault-schema/user-error.ts";
import type { Drafted } from "../curator/changes/drafting.ts";
import { dropOldCaches } from "../vault/cache.ts";
import { tryGit } from "../vault/git.ts";
import { readTombstones } from "../vault/tombstones.ts";
import type { Vault } from "../vault/vault.ts";
import type { WriteOptions, Writer } from "../vault/writer.ts";
import { type CaptureOptions, type CaptureReport, captureHistory } from "./capture.ts";
import { changeVault } from "./change-vault.ts";
import type { MiningAhead } from "./mining-ahead.ts";
import { updateDrafts } from "./update-drafts.ts";

export interface ScanReport {
  captured: CaptureReport;
  drafted: Drafted;
  withheld: Fault[];
}

export type ScanOptions = Pick<CaptureOptions, "transcripts" | "onProgress"> & WriteOptions;

/** Fewer are mined before a thread has started. */
const ENTRIES_WORTH_A_THREAD = 800;

async function scanWith(writer: Writer, options: ScanOptions): Promise<ScanReport> {
  const { vault } = writer;
  const tombstones = await readTombstones(vault);
  let ahead: MiningAhead | undefined;
  try {
    const captured = await captureHistory(writer, {
      ...options,
      forgetting:
        tombstones.length > 0 ? (await import("../forgetting/episodes.ts")).forgettingBy(tombstones) : undefined,
      onRenames: async (renames) => (await import("./project-renames.ts")).followRenames(vault, renames),
      async onNewProjects(entries) {
        if (entries.length >= ENTRIES_WORTH_A_THREAD) ahead = (await import("./mining-ahead.ts")).mineAhead(entries);
      },
    });
    const drafted = await updateDrafts(writer, ahead);
    if (captured.added > 0) {
      tryGit(vault.dir, ["gc", "--auto", "--quiet"]);
      dropOldCaches(vault);
    }
    return { captured, drafted, withheld: writer.withheld };
  } finally {
    ahead?.stop();
  }
}

/** Transcripts into the ledger, and the ledger into drafts. */
export function scan(vault: Vault, options: ScanOptions): Promise<ScanReport> {
  return changeVault(vault, (writer) => scanWith(writer, options), options);
}
