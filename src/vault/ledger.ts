// The committed ledger, read a month of a project at a time. Git's tree ids tell what has changed, so no file is
// looked at twice, and a revert or a sync needs no invalidation.

import type { Episode, LedgerEntry } from "../../vault-schema/episode.ts";
import { type Fault, NoteError, toFault } from "../../vault-schema/user-error.ts";
import { cached, readCache, writeCache } from "./cache.ts";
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

interface StoredShard {
  tree: string;
  files: StoredFile[];
}

/** Episodes that this process has written, by the id of their text. */
const justWritten = new Map<string, Episode>();

/** Spares parsing an entry that is about to be committed. It is held in memory until its month is read. */
export function rememberEpisode(text: string, episode: Episode, format: ObjectFormat): void {
  justWritten.set(blobId(text, format), episode);
}

export function listShards(vault: Vault): Shard[] {
  const head = readHead(vault.dir);
  if (!head) return [];
  const listing = tryGit(vault.dir, ["ls-tree", "-d", "-r", "-z", head, "ledger/"]).stdout.toString();
  const months = listing.matchAll(/ tree (\w+)\t(ledger\/([^/\0]+)\/[^/\0]+)\0/g);
  return [...months].map(([, tree = "", folder = "", project = ""]) => ({ project, folder, tree }));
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
  const stored = readCache<StoredShard>(vault, folder);
  if (stored?.tree === tree) return stored.files;
  const known = new Map(stored?.files?.map(({ blob, episode }) => [blob, episode]));
  const files = listEntries(vault, shard);
  for (const file of files) {
    file.episode = justWritten.get(file.blob) ?? known.get(file.blob);
    justWritten.delete(file.blob);
  }
  await parseFiles(
    vault,
    files.filter(({ episode }) => !episode),
  );
  writeCache(vault, folder, { tree, files } satisfies StoredShard);
  return files;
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

/** Only its own month is read. Anything but an entry's id finds nothing. */
export async function findEntry(vault: Vault, id: string): Promise<LedgerEntry | undefined> {
  if (!/^[0-9a-f]{12}$/.test(id) || !hasRepository(vault)) return undefined;
  const path = git(vault.dir, ["ls-files", "--", `ledger/*-${id}.md`]);
  const shards = listShards(vault).filter(({ folder }) => path.startsWith(`${folder}/`));
  return (await readLedger(vault, shards)).find((entry) => entry.id === id);
}
