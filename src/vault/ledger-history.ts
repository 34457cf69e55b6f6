// What git's log says of the ledger: which entries were taken out on purpose, and whether any were lost.
import { git, tryGit } from "./git.ts";

interface LedgerCommit {
  id: string;
  /** It is in the history that was, and not in the one that is. */
  isDropped: boolean;
  added: string[];
  removed: string[];
}

const LOG = ["log", "--full-history", "--date-order", "--reverse", "--no-renames", "--name-status"];

/** Oldest first. Nothing if git does not know a revision. */
function ledgerCommits(dir: string, revisions: string[]): LedgerCommit[] | undefined {
  const { ok, stdout } = tryGit(dir, [...LOG, "--format=%x00%m %H %s", ...revisions, "--", "ledger"]);
  if (!ok) return undefined;
  const [, ...records] = stdout.toString().split("\0");
  return records.map((record) => {
    const [side, id = "", kind] = record.split(" ", 3);
    const idsOf = (status: string): string[] =>
      record.match(new RegExp(`(?<=^${status}\\t.*-)[0-9a-f]{12}(?=\\.md$)`, "gm")) ?? [];
    // A scan removes an entry only in favour of a better version of it.
    return { id, isDropped: side === "<", added: idsOf("A"), removed: kind === "scan:" ? [] : idsOf("D") };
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
  const commits = ledgerCommits(dir, ["--branches", "--reflog"]) ?? [];
  const deliberate = commits.filter((commit) => !isRestoredBackup(dir, commit));
  return deletedAfter(dir, deliberate, []);
}

/** The same, from what it was at an earlier commit. Nothing if the ledger has been set back since. */
export function deletedSince(dir: string, commit: string, before: string[]): string[] | undefined {
  const commits = ledgerCommits(dir, ["--left-right", `${commit}...HEAD`]);
  if (!commits || commits.some((one) => one.isDropped || isRestoredBackup(dir, one))) return undefined;
  return deletedAfter(dir, commits, before);
}
