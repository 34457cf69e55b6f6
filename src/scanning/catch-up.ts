import { UserError } from "../../vault-schema/user-error.ts";
import { isMiningDue } from "../drafting/mining-due.ts";
import type { Vault } from "../vault/vault.ts";

/** Long enough for the scan after a turn. */
const WAIT_MS = 5000;

/** For whoever shows drafts: mines the turns that were only recorded. A vault that cannot be written now is shown as it is. */
export async function catchUp(vault: Vault): Promise<void> {
  if (!isMiningDue(vault)) return;
  const [{ changeVault }, { updateDrafts }] = await Promise.all([
    import("../writing/change-vault.ts"),
    import("../drafting/update-drafts.ts"),
  ]);
  try {
    await changeVault(vault, updateDrafts, { waitMs: WAIT_MS });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}
