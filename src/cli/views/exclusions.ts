import { ownCommand } from "../../agents/own-command.ts";
import type { ExcludeSettings } from "../../capture/exclusion.ts";
import { excludedInLedger } from "../../lookup/excluded.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { warn } from "../terminal.ts";

/** What a change to the exclusions lets in again, and what it does not take out of the ledger. */
export async function warnOfExclusions(vault: Vault, before: ExcludeSettings): Promise<void> {
  const now = vault.settings.exclude;
  const dropped = (["projects", "paths"] as const).flatMap((list) =>
    before[list].filter((item) => !now[list].includes(item)),
  );
  if (dropped.length > 0) warn(`No longer excluded, so the next scan reads it: ${dropped.join(", ")}`);
  for (const { name, episodes } of await excludedInLedger(vault)) {
    const forget = ownCommand(vault, "forget", "--project", name);
    warn(`The ledger still holds ${counted(episodes, "entry", "entries")} of ${name}. To remove that too: ${forget}`);
  }
}
