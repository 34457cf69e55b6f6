import { exclusionFrom } from "../capture/exclusion.ts";
import { type ProjectSummary, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

/** The projects that were excluded after a scan had captured them. Their entries stay, and no agent is shown them. */
export async function excludedInLedger(vault: Vault): Promise<ProjectSummary[]> {
  const { isEmpty, hasName, hasPath } = exclusionFrom(vault.settings.exclude);
  if (isEmpty) return [];
  return (await readProjects(vault)).filter(({ name, folders }) => hasName(name) || folders.every(hasPath));
}
