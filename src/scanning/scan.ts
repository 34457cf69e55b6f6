import type { Fault } from "../../vault-schema/user-error.ts";
import { type CaptureOptions, type CaptureReport, captureHistory } from "../capture/capture-history.ts";
import type { Drafted } from "../curator/changes/drafting.ts";
import { updateDrafts } from "../drafting/update-drafts.ts";
import { readTombstones } from "../forgetting/tombstones.ts";
import { dropOldCaches } from "../vault/cache.ts";
import { tryGit } from "../vault/git.ts";
import type { Vault } from "../vault/vault.ts";
import type { WriteOptions, Writer } from "../vault/writer.ts";
import { changeVault } from "../writing/change-vault.ts";
import type { Notice } from "./notice.ts";
import { archiveOutgrownSkills } from "./outgrown-skills.ts";

export interface ScanReport {
  captured: CaptureReport;
  drafted: Drafted;
  /** From a project that turned out to be several repositories to the projects that they are now. */
  splits: Record<string, string[]>;
  /** Skills that were archived, since a project that they were joined with had rejected them. */
  overruled: Notice[];
  withheld: Fault[];
}

export type ScanOptions = Pick<CaptureOptions, "transcripts" | "onProgress"> & WriteOptions;

async function scanWith(writer: Writer, options: ScanOptions): Promise<ScanReport> {
  const { vault } = writer;
  const tombstones = await readTombstones(vault);
  const overruled: Notice[] = [];
  const splits: ScanReport["splits"] = {};
  const captured = await captureHistory(writer, {
    ...options,
    forgetting:
      tombstones.length > 0 ? (await import("../forgetting/recognise.ts")).forgettingIn(vault, tombstones) : undefined,
    async onRefiling(refiling) {
      for (const [old, parts] of refiling.splits) if (parts.length > 1) splits[old] = parts;
      return (await import("./project-renames.ts")).followProjects(writer, refiling, overruled);
    },
  });
  const { drafted, unfound } = await updateDrafts(writer);
  await archiveOutgrownSkills(writer, unfound);
  if (captured.added > 0) {
    tryGit(vault.dir, ["gc", "--auto", "--quiet"]);
    dropOldCaches(vault);
  }
  return { captured, drafted, splits, overruled, withheld: writer.withheld };
}

/** Transcripts into the ledger, and the ledger into drafts. */
export function scan(vault: Vault, options: ScanOptions): Promise<ScanReport> {
  return changeVault(vault, (writer) => scanWith(writer, options), options);
}
