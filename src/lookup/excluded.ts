import { type ProjectSummary, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

/** The projects that were excluded after a scan had captured them. Their entries stay, and no agent is shown them. */
export async function excludedInLedger(vault: Vault): Promise<ProjectSummary[]> {
  const { exclude } = vault.settings;
  if (exclude.projects.length + exclude.paths.length === 0) return [];
  const { hasName, hasPath } = (await import("../capture/exclusion.ts")).exclusionFrom(exclude);
  return (await readProjects(vault)).filter(({ name, folders }) => hasName(name) || folders.every(hasPath));
}
