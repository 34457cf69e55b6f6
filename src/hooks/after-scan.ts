import { dropOldClaims } from "../agents/claims.ts";
import { logFailure } from "../agents/hook-log.ts";
import { refreshStaleness } from "../lifecycle/check/examine.ts";
import { mendWiring } from "../setup/mend-wiring.ts";
import type { Vault } from "../vault/vault.ts";
import { writeBriefings } from "./write-briefings.ts";

const JOBS: ((vault: Vault) => unknown)[] = [mendWiring, dropOldClaims, refreshStaleness, writeBriefings];

/** So that no search has to index more than the work since a session began. */
async function indexLedger(vault: Vault): Promise<void> {
  await (await import("../looking/search.ts")).readIndex(vault);
}

/** What follows a background scan, in order. A job that fails is logged, and the rest still run. */
export async function afterScan(vault: Vault, isTurn: boolean): Promise<void> {
  for (const job of isTurn ? JOBS : [...JOBS, indexLedger]) {
    try {
      await job(vault);
    } catch (error) {
      await logFailure(vault, job.name, error);
    }
  }
}
