// One project's share of mining, which any thread may take.
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { KnownText } from "../../vault-schema/finding.ts";
import { type MinedProject, mineProject } from "../mining/index.ts";
import { helping } from "../threads/side-by-side.ts";
import { readLedger, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";

interface Job {
  vault: Vault;
  shards: Shard[];
  /** In place of the shards, while those are being committed. */
  entries?: LedgerEntry[];
  known: KnownText[];
}

export async function mineJob({ vault, shards, entries, known }: Job): Promise<MinedProject> {
  return mineProject(entries ?? (await readLedger(vault, shards)), known);
}

export default helping(mineJob);
