// One project's share of mining, which any thread may take.
import type { KnownText } from "../../vault-schema/finding.ts";
import { type MinedProject, mineProject } from "../mining/index.ts";
import { helping } from "../threads/side-by-side.ts";
import { readLedger, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";

interface Job {
  vault: Vault;
  shards: Shard[];
  known: KnownText[];
}

export async function mineJob({ vault, shards, known }: Job): Promise<MinedProject> {
  return mineProject(await readLedger(vault, shards), known);
}

export default helping(mineJob);
