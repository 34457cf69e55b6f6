import type { Settings } from "../../vault-schema/settings.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import type { Located } from "../vault/machine-state.ts";
import { openVault } from "../vault/vault.ts";

/** Nothing while they cannot be read, of which the start of a session tells. */
export async function settingsOf({ dir }: Located): Promise<Settings | undefined> {
  try {
    return (await openVault(dir)).settings;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
