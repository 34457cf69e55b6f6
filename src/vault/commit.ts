// Commits are built in git first, under a side ref; then the files are written; then the branch moves. A run that is
// killed on the way leaves that ref, and the next one finishes from it, so no decision is ever half made.

import { hash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Change, Commit } from "../../vault-schema/change.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { commitCommand, fastImport, fileCommand, MODES, quotePath, type Stream } from "./fast-import.ts";
import { ifPresent, removeEmptyParents, writeAtomic } from "./files.ts";
import {
  blobId,
  formatOfId,
  git,
  isBlobOf,
  type ObjectFormat,
  readBlobs,
  resetIndex,
  resolveCommit,
  tryGit,
} from "./git.ts";
import { readJson, statePath, writeJson } from "./machine-state.ts";

export const PENDING_REF = "refs/wellworn/pending";

/** A file that a plan would change was saved after the plan was made. */
export class EditedMeanwhile extends UserError {}

/** Git's id for no object. */
function isAbsent(id: string): boolean {
  return /^0+$/.test(id);
}

function emptyTree(format: ObjectFormat): string {
  return hash(format, "tree 0\0");
}

interface Difference {
  path: string;
  mode: string;
  before: string;
  after: string;
}

function changeCommand(change: Change): Stream {
  if (change.kind === "remove") return [`D ${quotePath(change.path)}\n`];
  if (change.kind === "move") return [`R ${quotePath(change.path)} ${quotePath(change.to)}\n`];
  return fileCommand(change.path, change.content, MODES[change.mode ?? "plain"]);
}

/** Returns the id of the last. */
function buildCommits(dir: string, head: string | undefined, commits: Commit[]): string {
  const stream = commits.flatMap((commit, index) =>
    commitCommand(PENDING_REF, commit, index === 0 && head ? [head] : [], commit.changes.flatMap(changeCommand)),
  );
  return fastImport(dir, stream, ["--depth=0"]).at(-1) ?? "";
}

function differences(dir: string, from: string | undefined, to: string): Difference[] {
  const output = git(dir, ["diff-tree", "-r", "-z", "--no-renames", from ?? emptyTree(formatOfId(to)), to]);
  return [...output.matchAll(/:\d+ (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g)].map(
    ([, mode = "", before = "", after = "", path = ""]) => ({ path, mode, before, after }),
  );
}

/** The change that would put a path into git as it now is on disk. */
export function changeFromDisk(dir: string, path: string): Change {
  const file = join(dir, path);
  const stats = ifPresent(() => lstatSync(file, { throwIfNoEntry: false }));
  if (stats?.isSymbolicLink()) return { kind: "write", path, content: readlinkSync(file), mode: "symlink" };
  const content = stats?.isFile() && ifPresent(() => readFileSync(file));
  if (!stats || !content) return { kind: "remove", path };
  return { kind: "write", path, content, ...(stats.mode & 0o100 ? { mode: "executable" } : {}) };
}

/** Whether the path is on disk as one of these ids says. */
function isOnDisk(dir: string, path: string, ...ids: string[]): boolean {
  const change = changeFromDisk(dir, path);
  return ids.some((id) => (change.kind === "write" ? isBlobOf(id, change.content) : isAbsent(id)));
}

/** By blob id, the contents that need not be asked of git. */
type Blobs = Map<string, string | Uint8Array>;

function blobsOf(commits: Commit[], format: ObjectFormat): Blobs {
  const writes = commits.flatMap(({ changes }) => changes).filter((change) => change.kind === "write");
  return new Map(writes.map(({ content }) => [blobId(content, format), content]));
}

/** A file that is neither as it was nor as it should be holds a person's newer edit, and is left alone. */
function writeFiles(dir: string, changed: Difference[], blobs: Blobs = new Map()): void {
  for (const { path, before, after } of changed) {
    if (!isAbsent(after)) continue;
    if (isOnDisk(dir, path, before)) rmSync(join(dir, path), { force: true });
    removeEmptyParents(dir, path);
  }
  const written = changed.filter(({ after }) => !isAbsent(after));
  const lacking = written.map(({ after }) => after).filter((id) => !blobs.has(id));
  for (const [index, content] of readBlobs(dir, lacking).entries()) blobs.set(lacking[index] ?? "", content ?? "");
  const temporary = statePath({ dir }, "writing");
  rmSync(temporary, { force: true });
  for (const { path, mode, before, after } of written) {
    const [file, content = ""] = [join(dir, path), blobs.get(after)];
    const isUnedited = (): boolean => isOnDisk(dir, path, before);
    if (mode !== MODES.symlink) {
      writeAtomic(file, content, { temporary, mode: mode === MODES.executable ? 0o755 : 0o644, onlyIf: isUnedited });
      continue;
    }
    if (!isUnedited()) continue;
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true });
    symlinkSync(Buffer.from(content), file);
  }
}

function moveBranch(dir: string, head: string | undefined, target: string, changed: Difference[]): void {
  const entries = changed.map(({ path, mode, after }) => `${mode} ${after}\t${path}\0`);
  git(dir, ["update-index", "-z", "--index-info"], { input: entries.join("") });
  git(dir, ["update-ref", "--stdin"], {
    input: `update HEAD ${target} ${head ?? "0".repeat(target.length)}\ndelete ${PENDING_REF}\n`,
  });
}

function abandon(dir: string): void {
  git(dir, ["update-ref", "-d", PENDING_REF]);
}

/** Records the last `advanceTo`. Its target need not descend from the head, so `finishPending` would else drop it. */
function jumpPath(dir: string): string {
  return statePath({ dir }, "leap.json");
}

/** Moves the branch and the files from `head` to a commit that exists already, as one step that survives a kill. */
export function advanceTo(dir: string, head: string | undefined, target: string): void {
  writeJson(jumpPath(dir), `${head} ${target}`);
  git(dir, ["update-ref", PENDING_REF, target]);
  checkOut(dir, head, target, differences(dir, head, target));
}

function checkOut(dir: string, head: string | undefined, target: string, changed: Difference[], blobs?: Blobs): void {
  const edited = changed.find(({ path, before, after }) => !isOnDisk(dir, path, before, after));
  if (edited) {
    abandon(dir);
    throw new EditedMeanwhile(`${edited.path} has an edit that is not committed, so it was left alone`);
  }
  writeFiles(dir, changed, blobs);
  moveBranch(dir, head, target, changed);
}

/** Returns the new head. Commits that together change nothing are dropped. */
export function applyCommits(dir: string, head: string | undefined, commits: Commit[]): string | undefined {
  const target = buildCommits(dir, head, commits);
  const changed = differences(dir, head, target);
  if (changed.length === 0) {
    abandon(dir);
    return head;
  }
  checkOut(dir, head, target, changed, blobsOf(commits, formatOfId(target)));
  return target;
}

/** Commits what is on disk already. No file is written, so one that is saved again meanwhile is simply still edited. */
export function recordCommit(dir: string, head: string | undefined, commit: Commit): string | undefined {
  const target = buildCommits(dir, head, [commit]);
  const changed = differences(dir, head, target);
  if (changed.length > 0) moveBranch(dir, head, target, changed);
  else abandon(dir);
  // The other paths differ in the index alone, and would count as edited for ever.
  if (changed.length < commit.changes.length) resetIndex(dir);
  return changed.length > 0 ? target : head;
}

/** Finishes what a killed run began, unless the person has committed something else since. */
export function finishPending(dir: string): void {
  const target = resolveCommit(dir, PENDING_REF);
  if (!target) return;
  const head = resolveCommit(dir, "HEAD");
  const isJump = readJson(jumpPath(dir)) === `${head} ${target}`;
  if (head && !isJump && !tryGit(dir, ["merge-base", "--is-ancestor", head, target]).ok) {
    abandon(dir);
    return;
  }
  const changed = differences(dir, head, target);
  writeFiles(dir, changed);
  moveBranch(dir, head, target, changed);
}
