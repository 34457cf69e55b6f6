// Puts fresh episodes into the ledger, and keeps every entry in the folder of its project.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Change, move, remove, write } from "../../vault-schema/change.ts";
import type { Episode, LedgerEntry } from "../../vault-schema/episode.ts";
import { isEditedEntry, ledgerPath, parseEpisode, writeEpisode } from "../../vault-schema/ledger-entry.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import { adapterOf, resumeCommand } from "../hosts/adapters.ts";
import { readText } from "../vault/files.ts";
import { objectFormat } from "../vault/git.ts";
import { deriveFromShards, listShards, readShard, rememberEpisode, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";
import { enriched } from "./enrich.ts";
import { filings, knownProjects, type Ledger, ledgerFacts, projectsWith, summarise } from "./ledger-projects.ts";
import type { Projects } from "./projects/index.ts";
import { type Refiling, type Renames, refilingOf } from "./refiling.ts";
import { absorbed, coveredFragments, detailOf, enriches, supersedes, type Version } from "./versions.ts";

export interface Recorded {
  added: number;
  updated: number;
  renames: Renames;
}

export interface RecordOptions {
  /** The ids of episodes that get no new entry. */
  deleted?: string[];
  /** Projects are not worked out again if the episodes tell nothing new of their folders. */
  isTurn?: boolean;
  /** Changes that go into the commit in which projects are joined, split or renamed. */
  onRefiling?: (refiling: Refiling) => Change[] | Promise<Change[]>;
  /** Called as soon as the episodes are committed. */
  onCommitted?: () => void;
  /** Is given all entries of a ledger that was empty, and must call `commit`, which writes them. */
  onFirstEntries?: (entries: LedgerEntry[], commit: () => void) => Promise<void>;
}

type Stored = Version & Pick<LedgerEntry, "path" | "project" | "folder" | "remotes">;

/** Episodes that go into the ledger, and the entries that give way to them. */
interface Update {
  written: Episode[];
  replaced: Stored[];
}

function toStored(entry: LedgerEntry): Stored {
  const { id, events, reading, started, ended, session, subagent, fragment, path, project, folder, remotes } = entry;
  return {
    id,
    events,
    reading,
    started,
    ended,
    session,
    subagent,
    fragment,
    path,
    project,
    folder,
    remotes,
    detail: detailOf(entry),
  };
}

export async function storedIn(vault: Vault, shards: Shard[]): Promise<Stored[]> {
  return (await deriveFromShards(vault, "versions", (entries) => entries.map(toStored), shards)).flat();
}

function lacksTimes({ host }: Episode): boolean {
  return adapterOf(host)?.history.lacksTimes === true;
}

/** An episode that is dated by its file keeps the date that it was first given. */
function datedAs(episode: Episode, old: Stored | undefined): Episode {
  if (!old || !lacksTimes(episode)) return episode;
  const ended = Date.parse(old.started) + Date.parse(episode.ended) - Date.parse(episode.started);
  return { ...episode, started: old.started, ended: new Date(ended).toISOString() };
}

/** An entry that the person has edited is never replaced. */
async function planUpdate(vault: Vault, shards: Shard[], fresh: Episode[], deleted: Set<string>): Promise<Update> {
  // All versions of an episode start at the same time, so they lie in the same month, if their host records times.
  const months = new Set(fresh.map(({ started }) => started.slice(0, 7)));
  const stored = await storedIn(
    vault,
    fresh.some(lacksTimes) ? shards : shards.filter(({ folder }) => months.has(folder.slice(-7))),
  );
  const isUntouched = ({ path }: Stored): boolean => !isEditedEntry(readText(vault.dir, path) ?? "");
  const byId = groupBy(stored, ({ id }) => id);
  const dated = fresh.map((episode) => datedAs(episode, byId.get(episode.id)?.[0]));
  const better = dated.filter(
    (episode) =>
      byId.get(episode.id)?.every((old) => supersedes(episode, old) && isUntouched(old)) ?? !deleted.has(episode.id),
  );
  const longer = better.flatMap((episode) => {
    const [old] = byId.get(episode.id) ?? [];
    if (!old || !enriches(episode, old)) return episode;
    return enriched(parseEpisode(old.path, readText(vault.dir, old.path) ?? ""), episode) ?? [];
  });
  const covered = new Set(coveredFragments<Version>([...stored, ...longer]).map(({ id }) => id));
  const writtenIds = new Set(longer.map(({ id }) => id));
  const gone = new Set([...writtenIds, ...covered, ...absorbed(stored, fresh, writtenIds).map(({ id }) => id)]);
  return {
    written: longer.filter(({ id }) => !covered.has(id)),
    replaced: stored.filter((old) => gone.has(old.id) && isUntouched(old)),
  };
}

function isAffected({ folder }: Shard, { replaced }: Update): boolean {
  return replaced.some(({ path }) => path.startsWith(`${folder}/`));
}

/** A folder may be gone by now, so what git once said of it is carried on. */
async function carryOnRepositories(vault: Vault, shards: Shard[], update: Update): Promise<void> {
  const successors = new Map(update.written.map((episode) => [episode.id, episode]));
  for (const shard of shards.filter((one) => isAffected(one, update))) {
    for (const { id, repository, remotes, firstCommit } of await readShard(vault, shard)) {
      const successor = successors.get(id);
      if (!successor || repository === undefined || successor.repository !== undefined) continue;
      const carried = { repository, remotes: [...new Set([...successor.remotes, ...remotes])] };
      Object.assign(successor, carried, firstCommit && { firstCommit });
    }
  }
}

/** The facts of the ledger as it will be, but for the episodes that are written. */
async function factsAfter(vault: Vault, before: Ledger, update: Update): Promise<Ledger> {
  const [{ shards }, facts] = [before, [...before.facts]];
  const paths = new Set(update.replaced.map(({ path }) => path));
  for (const [index, shard] of shards.entries()) {
    if (!isAffected(shard, update)) continue;
    facts[index] = summarise((await readShard(vault, shard)).filter(({ path }) => !paths.has(path)));
  }
  return { shards, facts };
}

function movedPath(entry: Stored, projects: Projects): string {
  return `ledger/${projects.of(entry) ?? entry.project}${entry.path.slice(`ledger/${entry.project}`.length)}`;
}

/** Two machines may have filed one episode under two projects. Once they are one, the longer version stands. */
function planMoves(entries: Stored[], projects: Projects): Change[] {
  return [...groupBy(entries, (entry) => movedPath(entry, projects))].flatMap(([to, rivals]) => {
    const best = rivals.reduce((kept, rival) => (supersedes(rival, kept) ? rival : kept));
    const removals = rivals.filter((rival) => rival !== best).map(({ path }) => remove(path));
    return best.path === to ? removals : [...removals, move(best.path, to)];
  });
}

function describeScan(added: number, updated: number): string {
  const episodes = (count: number): string => (count === 1 ? "episode" : "episodes");
  if (updated === 0) return `${added} new ${episodes(added)}`;
  return added === 0 ? `${updated} extended ${episodes(updated)}` : `${added} new and ${updated} extended episodes`;
}

function describeJoin(renames: Renames): string {
  const [first, ...rest] = [...renames].map(([old, name]) => `${old} is now ${name}`);
  return `${first ?? "move entries to their projects"}${rest.length > 0 ? `, and ${rest.length} more` : ""}`;
}

interface Filing {
  projectOf: Projects["of"];
  renames: Renames;
  /** The moves of entries whose project has changed, with what follows them. */
  changes: Change[];
}

async function planFiling({ vault, withheld }: Writer, update: Update, { onRefiling }: RecordOptions): Promise<Filing> {
  const before = await ledgerFacts(vault);
  const projects = await projectsWith(vault, update.written, await factsAfter(vault, before, update));
  const involved = new Set(filings(before, projects).flatMap(({ from, to }) => (from === to ? [] : [from, to])));
  const entries = await storedIn(
    vault,
    before.shards.filter(({ project }) => involved.has(project)),
  );
  const refiling = refilingOf(entries.map((entry) => ({ ...entry, to: projects.of(entry) ?? entry.project })));
  const staying = new Set([...withheld, ...update.replaced].map(({ path }) => path));
  const moves = planMoves(
    entries.filter(({ path }) => !staying.has(path)),
    projects,
  );
  const carried = involved.size > 0 && onRefiling ? await onRefiling(refiling) : [];
  return { projectOf: projects.of, renames: refiling.renames, changes: [...moves, ...carried] };
}

/** At most two commits: one that moves entries whose project has changed, and one for the episodes. */
export async function recordEpisodes(writer: Writer, fresh: Episode[], options: RecordOptions = {}): Promise<Recorded> {
  const { vault } = writer;
  const shards = listShards(vault);
  const update = await planUpdate(vault, shards, fresh, new Set(options.deleted));
  await carryOnRepositories(vault, shards, update);
  const known = options.isTurn && (await knownProjects(vault, shards, update.written));
  const filing: Filing = known
    ? { projectOf: known, renames: new Map(), changes: [] }
    : await planFiling(writer, update, options);
  const filed = update.written.map((episode) => {
    const project = filing.projectOf(episode) ?? "";
    return { episode, project, path: ledgerPath(project, episode) };
  });
  const replacedIds = new Set(update.replaced.map(({ id }) => id));
  const ledgerFolders = new Set(shards.map(({ folder }) => folder));
  const recorded: Recorded = { added: 0, updated: 0, renames: filing.renames };

  function commit(): void {
    const changes = update.replaced.map(({ path }) => remove(path));
    const format = objectFormat(vault.dir);
    for (const { episode, path } of filed) {
      const isNew = !replacedIds.has(episode.id);
      // A file that is there and is no entry was edited into something unreadable. It is the person's to mend.
      if (isNew && ledgerFolders.has(path.slice(0, path.lastIndexOf("/"))) && existsSync(join(vault.dir, path)))
        continue;
      const text = writeEpisode(episode, resumeCommand(episode));
      rememberEpisode(text, episode, format);
      changes.push(write(path, text));
      recorded[isNew ? "added" : "updated"]++;
    }
    writer.commit([
      { kind: "scan", summary: describeJoin(filing.renames), changes: filing.changes },
      { kind: "scan", summary: describeScan(recorded.added, recorded.updated), changes },
    ]);
    options.onCommitted?.();
  }

  const firsts = shards.length === 0 ? filed.map(({ episode, ...place }) => ({ ...episode, ...place })) : [];
  if (firsts.length > 0 && options.onFirstEntries) await options.onFirstEntries(firsts, commit);
  else commit();
  return recorded;
}
