// After a history is rewritten, the old one still lies in reflogs, packs, the index and the cache.

import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import { ifPresent } from "./files.ts";
import { git, gitFolder, resolveCommit } from "./git.ts";
import { keepCurrentCaches } from "./ledger.ts";
import { statePath } from "./machine-state.ts";

const LEFTOVERS = [
  "logs",
  "rr-cache",
  "ORIG_HEAD",
  "FETCH_HEAD",
  "AUTO_MERGE",
  "COMMIT_EDITMSG",
  "MERGE_MSG",
  "gc.log",
];

function marker(dir: string): string {
  return statePath({ dir }, "purge");
}

/** From now on, a run that finds the purge unfinished finishes it. */
export function beginPurge(dir: string): void {
  writeFileSync(marker(dir), "");
}

export function isPurgeDue(dir: string): boolean {
  return existsSync(marker(dir));
}

/** A stash or a second worktree builds on the old history, so a purge would either destroy it or leave that history. */
export function refuseWorkInProgress(dir: string): void {
  if (resolveCommit(dir, "refs/stash")) throw new UserError(`${dir} has a git stash; pop or drop it first`);
  const trees = git(dir, ["worktree", "list", "--porcelain"]).match(/^worktree /gm) ?? [];
  if (trees.length > 1) throw new UserError(`${dir} has a second git worktree; remove it first`);
}

/** Moves the other branches and the tags to their new commits, and drops every other ref, such as a remote's. */
export function moveOtherRefs(dir: string, newIds: Map<string, string>): void {
  const format = "--format=%(HEAD)%00%(refname)%00%(if)%(*objectname)%(then)%(*objectname)%(else)%(objectname)%(end)";
  const commands = git(dir, ["for-each-ref", format])
    .split("\n")
    .flatMap((line) => {
      const [head, ref, id = ""] = line.split("\0");
      if (!ref || head === "*") return [];
      const target = /^refs\/(heads|tags)\//.test(ref) && newIds.get(id);
      return target ? `update ${ref} ${target}\n` : `delete ${ref}\n`;
    });
  git(dir, ["update-ref", "--no-deref", "--stdin"], { input: commands.join("") });
}

function removeMatching(folder: string, pattern: RegExp): void {
  for (const name of ifPresent(() => readdirSync(folder)) ?? []) {
    if (pattern.test(name)) rmSync(join(folder, name), { force: true });
  }
}

/** A git that was cut short leaves a report that names files, and a mark that keeps its pack from being collected. */
export function dropDebris(dir: string): void {
  removeMatching(gitFolder(dir), /^fast_import_crash_/);
  removeMatching(join(gitFolder(dir), "objects/pack"), /\.keep$|^tmp_/);
}

/**
 * Leaves in the index only the last commit's files. What it knows of their times stays, or the next `git status` would
 * read them all. The person's git may have listed names in a cache of untracked files, or in a shared part of the index.
 */
function renewIndex(dir: string): void {
  git(dir, ["read-tree", "--reset", "HEAD"]);
  git(dir, ["update-index", "--no-untracked-cache", "--no-split-index"]);
  removeMatching(gitFolder(dir), /^sharedindex\./);
}

export function purge(dir: string): void {
  keepCurrentCaches({ dir });
  rmSync(statePath({ dir }, "hooks.log"), { force: true });
  for (const name of LEFTOVERS) rmSync(join(gitFolder(dir), name), { recursive: true, force: true });
  dropDebris(dir);
  renewIndex(dir);
  git(dir, ["gc", "--quiet", "--force", "--prune=now"]);
  rmSync(marker(dir), { force: true });
}
