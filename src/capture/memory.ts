// What the cache remembers of transcripts between scans. Their paths name people and projects, so only hashes are kept.
import { shortHash } from "../../vault-schema/short-hash.ts";
import { readCache, readKeyed, removeCache, writeCache, writeKeyed } from "../vault/cache.ts";
import { resolveCommit } from "../vault/git.ts";
import { deletedEpisodes, deletedSince } from "../vault/ledger-history.ts";
import type { Vault } from "../vault/vault.ts";
import type { FoundFile } from "./discover.ts";
import { addSkipped, type Skipped, withoutFileNames } from "./skipped.ts";
import type { Bookmark } from "./transcript.ts";

const FOLDER = "transcripts";
const INDEX = `${FOLDER}/index`;

export interface CaptureMemory {
  files: Record<string, [size: number, modified: number, isTranscript: boolean]>;
  /** By file, what was passed over in it. */
  skipped: Record<string, Skipped>;
  /** Folders that turned out to belong to an excluded project. */
  excluded: string[];
  /** Each a folder and the remote of a project that is not excluded, and shares that folder with others. */
  neighbours: string[];
  /** The commit whose ledger holds what was read. */
  head?: string | undefined;
  /** Episodes whose entries were taken out on purpose, and which no scan brings back. */
  deleted: string[];
}

export function keyOf(path: string): string {
  return shortHash(path, 16);
}

function settingsKey(vault: Vault): string {
  return shortHash(JSON.stringify(vault.settings.exclude));
}

/**
 * All is read again when the exclusions have changed, so that no bookmark keeps text that is now excluded, and when
 * git has set the ledger back to before what was read.
 */
export function loadMemory(vault: Vault): CaptureMemory {
  const memory = readKeyed<CaptureMemory>(vault, INDEX, settingsKey(vault));
  const deleted = memory?.head && deletedSince(vault.dir, memory.head, memory.deleted);
  if (memory && deleted) return { ...memory, deleted };
  removeCache(vault, FOLDER);
  return { files: {}, skipped: {}, excluded: [], neighbours: [], deleted: deletedEpisodes(vault.dir) };
}

export function saveMemory(vault: Vault, memory: CaptureMemory): void {
  writeKeyed(vault, INDEX, settingsKey(vault), { ...memory, head: resolveCommit(vault.dir, "HEAD") });
}

export function noteSkipped(memory: CaptureMemory, key: string, skipped: Skipped, isResumed?: boolean): void {
  const total = addSkipped((isResumed && memory.skipped[key]) || {}, withoutFileNames(skipped));
  if (Object.keys(total).length > 0) memory.skipped[key] = total;
  else delete memory.skipped[key];
}

/** All that scans have passed over in the files that are still there, be it in the background. */
export function skippedSoFar(vault: Vault): Skipped {
  const memory = readKeyed<CaptureMemory>(vault, INDEX, settingsKey(vault));
  return Object.values(memory?.skipped ?? {}).reduce(addSkipped, {});
}

export function hasChanged(memory: CaptureMemory, { path, size, modified }: FoundFile): boolean {
  const seen = memory.files[keyOf(path)];
  return seen?.[0] !== size || seen[1] !== modified;
}

export function loadBookmark(vault: Vault, memory: CaptureMemory, path: string): Bookmark | undefined {
  return keyOf(path) in memory.files ? readCache(vault, `${FOLDER}/${keyOf(path)}`) : undefined;
}

/** Without a bookmark, the file is read from its start when it next changes. */
export function saveBookmark(vault: Vault, key: string, bookmark: Bookmark | undefined): void {
  if (bookmark) writeCache(vault, `${FOLDER}/${key}`, bookmark);
  else removeCache(vault, `${FOLDER}/${key}.json`);
}

/** Hosts delete transcripts after a month. Tells whether any was dropped. */
export function dropVanished(vault: Vault, memory: CaptureMemory, present: FoundFile[]): boolean {
  const keys = new Set(present.map(({ path }) => keyOf(path)));
  const vanished = Object.keys({ ...memory.files, ...memory.skipped }).filter((key) => !keys.has(key));
  for (const key of vanished) {
    delete memory.files[key];
    delete memory.skipped[key];
    saveBookmark(vault, key, undefined);
  }
  return vanished.length > 0;
}
