// Finds the files that may be transcripts. What each one is, is told later from its content.
import { readdirSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import { ADAPTERS } from "../hosts/adapters.ts";
import { expandHome } from "../vault/vault.ts";
import { addSkipped, type Skipped, skippedFile } from "./skipped.ts";
import { unreadHistories } from "./unread-histories.ts";

const HISTORIES = Object.values(ADAPTERS).map(({ history }) => history);
/** Transcripts, and what may be one in a form that is not read: that is then counted and named. */
const MAY_BE_TRANSCRIPT = [
  /(?<!\.meta|-index)\.(?:jsonl?|ndjson)$/i,
  /\.(?:zstd?|gz|xz|bz2|br|lz4|zip|enc|pb|cbor|msgpack)$/i,
  /^(?:rollout-[\w-]+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.(?!lock|png|jpe?g)\w+$/i,
];
const CANDIDATES = [...MAY_BE_TRANSCRIPT, ...HISTORIES.flatMap(({ database }) => database?.fileName ?? [])];

/** A project's own bulk, and what hosts keep beside transcripts. */
const NEVER_ENTERED = new Set([".git", ".cache", "node_modules", "tool-results"]);

export interface FoundFile {
  path: string;
  size: number;
  modified: number;
}

export interface Discovery {
  files: FoundFile[];
  skipped: Skipped;
  /** It covers every host's history, so a transcript that is not in it is gone. */
  isComplete: boolean;
}

export function historyFolders(): string[] {
  return [...new Set(HISTORIES.flatMap(({ folders }) => folders()))];
}

function statOrNothing(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** A database's newest changes lie in a log beside it. */
function foundFile(path: string, { size, mtimeMs }: Stats): FoundFile {
  const log = /\.jsonl?$/.test(path) ? undefined : statOrNothing(`${path}-wal`);
  return { path, size: size + (log?.size ?? 0), modified: Math.max(mtimeMs, log?.size ? log.mtimeMs : 0) };
}

/** A file with any other name is read only if the person names it. */
export function isSearchedFor(name: string): boolean {
  return CANDIDATES.some((pattern) => pattern.test(name));
}

/** Links are followed. `seen` holds each file and folder by its identity, so none is taken twice and no loop is run. */
function visit(path: string, found: Discovery, seen: Set<string>, isWanted: boolean): void {
  const stats = statOrNothing(path);
  if (!stats) {
    if (isWanted) addSkipped(found.skipped, skippedFile("unreadableFiles", path));
    return;
  }
  const identity = stats.ino > 0 && Number.isSafeInteger(stats.ino) ? `${stats.dev} ${stats.ino}` : path;
  if (seen.has(identity)) return;
  seen.add(identity);
  if (stats.isFile() && isWanted) found.files.push(foundFile(path, stats));
  if (!stats.isDirectory()) return;
  try {
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      const isCandidate = isSearchedFor(entry.name);
      if (NEVER_ENTERED.has(entry.name) || (entry.isFile() && !isCandidate)) continue;
      visit(join(path, entry.name), found, seen, isCandidate);
    }
  } catch {
    addSkipped(found.skipped, skippedFile("unreadableFiles", path));
  }
}

/** The paths made absolute. Throws a UserError for one that is not there. */
function checkPaths(paths: string[]): string[] {
  return paths.map((typed) => {
    const path = resolve(expandHome(typed));
    if (!statOrNothing(path)) throw new UserError(`${path} does not exist; name a transcript or a folder of them`);
    return path;
  });
}

/** With no paths, every host's history. A file that is named is read whatever it is called. */
export function findTranscripts(paths: string[]): Discovery {
  const found: Discovery = { files: [], skipped: {}, isComplete: paths.length === 0 };
  const seen = new Set<string>();
  for (const path of checkPaths(paths)) visit(path, found, seen, true);
  for (const path of paths.length === 0 ? historyFolders() : []) {
    if (statOrNothing(path)) visit(path, found, seen, true);
  }
  if (paths.length === 0) addSkipped(found.skipped, unreadHistories(historyFolders()));
  found.files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return found;
}
