// The projects of a vault's ledger, from facts that are cached a month at a time.
import type { Episode } from "../../vault-schema/episode.ts";
import { deriveFromShards, listShards, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";
import { type FolderFacts, factsOf, mergeFacts } from "./projects/facts.ts";
import { assignProjects, foldersInDoubt, type Projects } from "./projects/index.ts";
import { type SessionFacts, sessionsOf } from "./projects/sessions.ts";

export function summarise(entries: Episode[]): FolderFacts[] {
  return mergeFacts(entries.map(factsOf));
}

function factsByShard(vault: Vault, shards: Shard[]): Promise<FolderFacts[][]> {
  return deriveFromShards(vault, "folders", summarise, shards);
}

export interface Ledger {
  shards: Shard[];
  /** For each shard. */
  facts: FolderFacts[][];
}

export async function ledgerFacts(vault: Vault): Promise<Ledger> {
  const shards = listShards(vault);
  return { shards, facts: await factsByShard(vault, shards) };
}

/** The projects as they would be with these episodes added. */
export async function projectsWith(vault: Vault, episodes: Episode[], { shards, facts }: Ledger): Promise<Projects> {
  const all = [...facts.flat(), ...episodes.map(factsOf)];
  const inDoubt = foldersInDoubt(all);
  const isInDoubt = ({ folder }: { folder: string }): boolean => inDoubt.has(folder);
  const needed = shards.filter((_, index) => facts[index]?.some(isInDoubt));
  const stored = await deriveFromShards<SessionFacts[]>(vault, "sessions", sessionsOf, needed);
  return assignProjects(all, [...stored.flat(), ...sessionsOf(episodes.filter(isInDoubt))]);
}

/** The project under which each session's work in a folder lies now, and the one to which it belongs. */
export function filings({ shards, facts }: Ledger, projects: Projects): { from: string; to: string }[] {
  return shards.flatMap(({ project: from }, index) =>
    (facts[index] ?? []).flatMap(({ folder, sessions, visitors }) =>
      [...sessions, ...visitors].map((session) => ({ from, to: projects.of({ folder, session }) ?? from })),
    ),
  );
}

function isKnownTo(known: FolderFacts, news: FolderFacts): boolean {
  const lists = ["repositories", "firstCommits", "files", "sessions", "visitors"] as const;
  const [remotes, fresh] = [known, news].map((facts) => String(facts.remotes.map(([remote]) => remote)));
  const isSamePlace = known.folder === news.folder && remotes === fresh;
  return isSamePlace && lists.every((list) => news[list].every((item) => known[list].includes(item)));
}

/** Each episode's project, if its own month has all of its facts already, so that no project can change by it. */
export async function knownProjects(
  vault: Vault,
  shards: Shard[],
  episodes: Episode[],
): Promise<Projects["of"] | undefined> {
  const months = shards.filter(({ folder }) => episodes.some(({ started }) => folder.endsWith(started.slice(0, 7))));
  const facts = await factsByShard(vault, months);
  const projects = new Map<object, string>();
  for (const episode of episodes) {
    const news = factsOf(episode);
    const homes = months.filter((_, index) => facts[index]?.some((known) => isKnownTo(known, news)));
    if (new Set(homes.map(({ project }) => project)).size !== 1) return undefined;
    projects.set(episode, homes[0]?.project ?? "");
  }
  return (episode) => projects.get(episode);
}
