import { type LoggedDecision, readDecisionLog } from "../vault/decision-log.ts";
import { inspectWorkTree } from "../vault/edits.ts";
import { hasRepository, type Vault } from "../vault/vault.ts";
import { settleVault } from "../writing/change-vault.ts";

/** Newest first. What was changed by hand since the last run is a decision too, so that is settled first. */
export async function listDecisions(vault: Vault): Promise<LoggedDecision[]> {
  if (hasRepository(vault) && inspectWorkTree(vault.dir, { readOnly: true }).edited.length > 0)
    await settleVault(vault);
  return readDecisionLog(vault);
}
