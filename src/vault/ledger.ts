// The committed ledger, read a month of a project at a time. Git's tree ids tell what has changed, so no file is
// looked at twice, and a revert or a sync needs no invalidation.

import type { Episode, LedgerEntry } from "../../vault-schema/episode.ts";
import { jsonHash } from "../../vault-schema/short-hash.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import { type Fault, NoteError, toFault } from "../../vault-schema/user-error.ts";
import { cached, type Keyed, keepCaches, readCache, readKeyed, writeKeyed } from "./cache.ts";
import { blobId, git, type ObjectFormat, readBlobs, readHead, tryGit } from "./git.ts";
import { readTree } from "./trees.ts";
import { hasRepository, type Vault } from "./vault.ts";

/** One month of one project. */
export interface Shard {
  project: string;
  /** `ledger/<project>/<yyyy-mm>` */
  folder: string;
  tree: string;
}

interface StoredFile {
  blob: string;
  path: string;
  episode?: Episode;
  fault?: Fault;
}

/** Episodes that this process has written, by the id of their text. */
const justWritten = new Map<string, Episode>();

/** Spares parsing an entry that is about to be committed. It is held in memory until its month is read. */
export function rememberEpisode(text: string, episode: Episode, format: ObjectFormat): void {
  justWritten.set(blobId(text, format), episode);
}

export function listShards(vault: Pick<Vault, "dir">): Shard[] {
  const head = readHead(vault.dir);
  if (!head) return [];
  const stored = readKeyed<Shard[]>(vault, "shards", head);
  if (stored) return stored;
  const { ok, stdout } = tryGit(vault.dir, ["ls-tree", "-d", "-r", "-z", head, "ledger/"]);
  const months = stdout.toString().matchAll(/ tree (\w+)\t(ledger\/([^/\0]+)\/[^/\0]+)\0/g);
  const shards = [...months].map(([, tree = "", folder = "", project = ""]) => ({ project, folder, tree }));
  return ok ? writeKeyed(vault, "shards", head, shards) : shards;
}

function listEntries({ dir }: Vault, { folder, tree }: Shard): StoredFile[] {
  const notes = [...readTree(dir, tree)].filter(([name]) => /^[^/]+\.md$/.test(name));
  return notes.map(([name, { blob }]) => ({ blob, path: `${folder}/${name}` }));
}

async function parseFiles(vault: Vault, files: StoredFile[]): Promise<void> {
  if (files.length === 0) return;
  const { parseEpisode } = await import("../../vault-schema/ledger-entry.ts");
  const texts = readBlobs(
    vault.dir,
    files.map(({ blob }) => blob),
  );
  for (const [index, file] of files.entries()) {
    try {
      file.episode = parseEpisode(file.path, texts[index]?.toString() ?? "");
    } catch (error) {
      if (!(error instanceof NoteError)) throw error;
      file.fault = toFault(error);
    }
  }
}

async function loadShard(vault: Vault, shard: Shard): Promise<StoredFile[]> {
  const { folder, tree } = shard;
  const stored = readCache<Keyed<StoredFile[]>>(vault, folder);
  if (stored?.key === tree) return stored.value;
  const known = new Map(stored?.value?.map(({ blob, episode }) => [blob, episode]));
  const files = listEntries(vault, shard);
  for (const file of files) {
    file.episode = justWritten.get(file.blob) ?? known.get(file.blob);
    justWritten.delete(file.blob);
  }
  await parseFiles(
    vault,
    files.filter(({ episode }) => !episode),
  );
  return writeKeyed(vault, folder, tree, files);
}

export async function readShard(vault: Vault, shard: Shard): Promise<LedgerEntry[]> {
  const files = await loadShard(vault, shard);
  return files.flatMap(({ path, episode }) => (episode ? { ...episode, project: shard.project, path } : []));
}

/** The entries of the given shards, or of all. Prefer `deriveFromShards` where a summary will do. */
export async function readLedger(vault: Vault, shards: Shard[] = listShards(vault)): Promise<LedgerEntry[]> {
  const entries: LedgerEntry[][] = [];
  for (const shard of shards) entries.push(await readShard(vault, shard));
  return entries.flat();
}

/** Entries that were edited into something unreadable. They are left as they are, and count for nothing. */
export async function ledgerFaults(vault: Vault): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const shard of listShards(vault)) {
    for (const { fault } of await loadShard(vault, shard)) if (fault) faults.push(fault);
  }
  return faults;
}

/** One value per shard, in their order. `derive` runs only for shards that changed; `kind` names its cache. */
export async function deriveFromShards<T>(
  vault: Vault,
  kind: string,
  derive: (entries: LedgerEntry[], shard: Shard) => T | Promise<T>,
  shards: Shard[] = listShards(vault),
): Promise<T[]> {
  const values: T[] = [];
  for (const shard of shards) {
    const name = shard.folder.replace("ledger", kind);
    values.push(await cached(vault, name, shard.tree, async () => derive(await readShard(vault, shard), shard)));
  }
  return values;
}

/** Begins the key of a cache that is derived from all of one project's entries, and has the name `KIND/PROJECT`. */
export function projectKey(shards: Shard[]): string {
  return jsonHash(shards);
}

/** Empties the cache of all but what was derived from a month or a project exactly as the ledger now holds it. */
export function keepCurrentCaches(vault: Pick<Vault, "dir">): void {
  const shards = listShards(vault);
  const trees = new Map(shards.map(({ folder, tree }) => [folder.slice("ledger/".length), tree]));
  const projects = groupBy(shards, ({ project }) => project);
  keepCaches(vault, (name, key) => {
    const place = name.slice(name.indexOf("/") + 1);
    const own = projects.get(place);
    return own ? key.startsWith(projectKey(own)) : key === trees.get(place);
  });
}

/** Only its own month is read. Anything but an entry's id finds nothing. */
export async function findEntry(vault: Vault, id: string): Promise<LedgerEntry | undefined> {
  if (!/^[0-9a-f]{12}$/.test(id) || !hasRepository(vault)) return undefined;
  const path = git(vault.dir, ["ls-files", "--", `ledger/*-${id}.md`]);
  const shards = listShards(vault).filter(({ folder }) => path.startsWith(`${folder}/`));
  return (await readLedger(vault, shards)).find((entry) => entry.id === id);
}
