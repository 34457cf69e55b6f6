import type { Fault } from "../../vault-schema/user-error.ts";
import type { Drafted } from "../curator/changes/drafting.ts";
import { dropOldCaches } from "../vault/cache.ts";
import { tryGit } from "../vault/git.ts";
import { readTombstones } from "../vault/tombstones.ts";
import type { Vault } from "../vault/vault.ts";
import type { WriteOptions } from "../vault/writer.ts";
import { type CaptureOptions, type CaptureReport, captureHistory } from "./capture.ts";
import { changeVault } from "./change-vault.ts";
import { updateDrafts } from "./update-drafts.ts";

export interface ScanReport {
  captured: CaptureReport;
  drafted: Drafted;
  withheld: Fault[];
}

export type ScanOptions = Pick<CaptureOptions, "transcripts" | "onProgress"> & WriteOptions;

/** Transcripts into the ledger, and the ledger into drafts. */
export function scan(vault: Vault, options: ScanOptions): Promise<ScanReport> {
  return changeVault(
    vault,
    async (writer) => {
      const tombstones = await readTombstones(vault);
      const captured = await captureHistory(writer, {
        ...options,
        forgetting:
          tombstones.length > 0 ? (await import("../forgetting/episodes.ts")).forgettingBy(tombstones) : undefined,
        onRenames: async (renames) => (await import("./project-renames.ts")).followRenames(vault, renames),
      });
      const drafted = await updateDrafts(writer);
      if (captured.added > 0) {
        tryGit(vault.dir, ["gc", "--auto", "--quiet"]);
        dropOldCaches(vault);
      }
      return { captured, drafted, withheld: writer.withheld };
    },
    options,
  );
}
