import { ownCommand } from "../../agents/own-command.ts";
import { type ExcludeSettings, exclusionFrom } from "../../capture/exclusion.ts";
import { counted } from "../../text/wording.ts";
import { readProjects } from "../../vault/projects.ts";
import type { Vault } from "../../vault/vault.ts";
import { warn } from "../terminal.ts";

/** What a change to the exclusions does that a person would not expect: a list is replaced, and the ledger stays. */
export async function warnOfExclusions(vault: Vault, before: ExcludeSettings): Promise<void> {
  const now = vault.settings.exclude;
  for (const list of ["projects", "paths"] as const) {
    const dropped = before[list].filter((item) => !now[list].includes(item));
    if (dropped.length === 0) continue;
    const both = ownCommand(vault, "config", `exclude.${list}`, [...dropped, ...now[list]].join(","));
    warn(`No longer excluded, so the next scan reads it: ${dropped.join(", ")}. To keep it out: ${both}`);
  }
  const { hasName, hasPath } = exclusionFrom(now);
  for (const { name, folders, episodes } of await readProjects(vault)) {
    if (!hasName(name) && !folders.every(hasPath)) continue;
    const forget = ownCommand(vault, "forget", "--project", name);
    warn(`The ledger still holds ${counted(episodes, "episode")} of ${name}. To remove that too: ${forget}`);
  }
}
