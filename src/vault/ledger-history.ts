// What git's log says of the ledger: which entries were taken out on purpose, and whether any were lost.

import { git, resolveCommit } from "./git.ts";
import { readLog } from "./log.ts";

const ENTRY_ID = /-([0-9a-f]{12})\.md$/;

interface LedgerCommit {
  id: string;
  added: string[];
  removed: string[];
}

/** Oldest first. */
function ledgerCommits(dir: string, revisions: string[]): LedgerCommit[] {
  const log = readLog(dir, { revisions, paths: ["ledger"], options: ["--full-history", "--date-order", "--reverse"] });
  return log.map(({ id, kind, files }) => {
    const idsOf = (status: string): string[] =>
      files.filter((file) => file.status === status).flatMap(({ path }) => ENTRY_ID.exec(path)?.[1] ?? []);
    // A scan removes an entry only in favour of a better version of it.
    return { id, added: idsOf("A"), removed: kind === "scan" ? [] : idsOf("D") };
  });
}

/** A backup that is copied over the files deletes entries too, but also gives other notes an earlier text. */
function isRestoredBackup(dir: string, { id, removed }: LedgerCommit): boolean {
  if (removed.length === 0) return false;
  if (git(dir, ["diff-tree", "-r", "--name-only", "--diff-filter=M", id, "--", ":!ledger"]) === "") return false;
  const [tree = "", ...earlier] = git(dir, ["log", "--format=%T", id, "--"]).split("\n");
  return earlier.includes(tree);
}

/** Whoever deletes the whole ledger, and the cache with it, wants it made anew. */
function isFreshStart(dir: string, { id, removed }: LedgerCommit): boolean {
  return removed.length > 0 && git(dir, ["ls-tree", id, "ledger"]) === "";
}

function deletedAfter(dir: string, commits: LedgerCommit[], before: string[]): string[] {
  const deleted = new Set(before);
  for (const commit of commits) {
    if (!isFreshStart(dir, commit)) for (const id of commit.removed) deleted.add(id);
    for (const id of commit.added) deleted.delete(id);
  }
  return [...deleted];
}

/** The ids of the episodes whose entries were deleted or have expired, also in commits that a reset has dropped. */
export function deletedEpisodes(dir: string): string[] {
  const commits = ledgerCommits(dir, ["--branches", "--reflog"]);
  const deliberate = commits.filter((commit) => !isRestoredBackup(dir, commit));
  return deletedAfter(dir, deliberate, []);
}

/** `deletedEpisodes`, given its answer `before` at an earlier commit. Nothing if the ledger has been set back since. */
export function deletedSince(dir: string, commit: string, before: string[]): string[] | undefined {
  if (commit === resolveCommit(dir, "HEAD")) return before;
  if (!resolveCommit(dir, commit) || ledgerCommits(dir, [`HEAD..${commit}`]).length > 0) return undefined;
  const commits = ledgerCommits(dir, [`${commit}..HEAD`]);
  return commits.some((one) => isRestoredBackup(dir, one)) ? undefined : deletedAfter(dir, commits, before);
}
