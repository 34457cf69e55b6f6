import { type LoggedDecision, readDecisionLog } from "../../vault/decision-log.ts";
import { inspectWorkTree } from "../../vault/edits.ts";
import { hasRepository, type Vault } from "../../vault/vault.ts";
import { changeVault } from "../change-vault.ts";

/** Commits what the person has changed by hand, and draws its consequences. */
export async function settleNow(vault: Vault): Promise<void> {
  if (hasRepository(vault)) await changeVault(vault, () => {});
}

/** Newest first. What was changed by hand since the last run is a decision too, so that is settled first. */
export async function listDecisions(vault: Vault): Promise<LoggedDecision[]> {
  if (hasRepository(vault) && inspectWorkTree(vault.dir, { readOnly: true }).edited.length > 0) await settleNow(vault);
  return readDecisionLog(vault);
}
