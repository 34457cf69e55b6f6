import { existsSync } from "node:fs";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { jsonHash } from "../../vault-schema/short-hash.ts";
import { cached } from "./cache.ts";
import { deriveFromShards, listShards, type Shard } from "./ledger.ts";
import { expandHome, type Vault } from "./vault.ts";

export interface ProjectSummary {
  name: string;
  episodes: number;
  sessions: string[];
  /** Where it was worked on, the latest first, with `~` for home. */
  folders: string[];
  /** Those that its entries give as their current one. */
  remotes: string[];
  lastActive: string;
}

export function summarize(entries: LedgerEntry[], { project }: Pick<Shard, "project">): ProjectSummary {
  const newestFirst = entries.toSorted((a, b) => (a.ended < b.ended ? 1 : -1));
  return {
    name: project,
    episodes: entries.length,
    sessions: [...new Set(entries.map(({ session }) => session))],
    folders: [...new Set(newestFirst.map(({ folder }) => folder))],
    remotes: [...new Set(entries.flatMap(({ remotes }) => remotes.slice(0, 1)))],
    lastActive: newestFirst[0]?.ended ?? "",
  };
}

async function sumUp(vault: Vault, shards: Shard[]): Promise<ProjectSummary[]> {
  const projects = new Map<string, ProjectSummary>();
  for (const month of await deriveFromShards(vault, "projects", summarize, shards)) {
    const earlier = projects.get(month.name);
    projects.set(month.name, {
      ...month,
      episodes: month.episodes + (earlier?.episodes ?? 0),
      sessions: [...new Set([...(earlier?.sessions ?? []), ...month.sessions])],
      folders: [...new Set([...month.folders, ...(earlier?.folders ?? [])])],
      remotes: [...new Set([...month.remotes, ...(earlier?.remotes ?? [])])],
    });
  }
  return [...projects.values()];
}

/** The projects of the ledger, by name. The sum is kept too, since each month has a file of its own. */
export function readProjects(vault: Vault, shards: Shard[] = listShards(vault)): Promise<ProjectSummary[]> {
  return cached(vault, "all-projects", jsonHash(shards), () => sumUp(vault, shards));
}

/** The latest of a project's folders that is on this machine. */
export function checkoutOf({ folders }: ProjectSummary): string | undefined {
  return folders.map(expandHome).find((folder) => existsSync(folder));
}
