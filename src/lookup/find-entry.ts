import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { ledgerId } from "../../vault-schema/ledger-entry.ts";
import { findEntry } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";

/** The ledger entry with this id, or at this path. */
export function entryAt(vault: Vault, idOrPath: string): Promise<LedgerEntry | undefined> {
  return findEntry(vault, ledgerId(idOrPath) ?? idOrPath);
}
