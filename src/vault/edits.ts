// What a person has changed in the vault and not committed.

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Change } from "../../vault-schema/change.ts";
import { NoteError } from "../../vault-schema/user-error.ts";
import { changeFromDisk } from "./commit.ts";
import { isVaultPath } from "./fast-import.ts";
import { errorCode, ifPresent } from "./files.ts";
import { git, resetIndex } from "./git.ts";

export const MAX_FILE_BYTES = 20 * 1024 * 1024;
/** Editors save by emptying a file or by moving it aside, and writing it anew. */
const SAVE_MS = 100;

export interface WorkTree {
  head: string | undefined;
  /** Nothing when HEAD is detached. */
  branch: string | undefined;
  unmerged: string[];
  /** Paths that differ from the last commit. */
  edited: string[];
  deleted: string[];
  /** In these two, a path that ends in a slash stands for a whole folder. */
  untracked: string[];
  ignored: string[];
}

const STATUS = [
  "status",
  "--porcelain=v2",
  "--branch",
  "--no-ahead-behind",
  "-z",
  "-uall",
  "--no-renames",
  "--ignored=matching",
];

/** With `readOnly`, git does not refresh its index on the way, and so takes no lock. */
export function inspectWorkTree(dir: string, { readOnly = false, under = [] as string[] } = {}): WorkTree {
  const output = git(dir, [...STATUS, "--", ...under], { env: { GIT_OPTIONAL_LOCKS: readOnly ? "0" : "1" } });
  const tree: WorkTree = {
    head: undefined,
    branch: undefined,
    unmerged: [],
    edited: [],
    deleted: [],
    untracked: [],
    ignored: [],
  };
  for (const record of output.split("\0")) {
    const [kind, key, value = ""] = record.split(" ");
    const pathAfter = (fields: number): string => record.split(" ").slice(fields).join(" ");
    if (key === "branch.oid" && kind === "#" && value !== "(initial)") tree.head = value;
    else if (key === "branch.head" && kind === "#" && value !== "(detached)") tree.branch = value;
    else if (kind === "u") tree.unmerged.push(pathAfter(10));
    else if (kind === "1") tree.edited.push(pathAfter(8));
    else if (kind === "?") tree.untracked.push(pathAfter(1));
    else if (kind === "!") tree.ignored.push(pathAfter(1));
    if (kind === "1" && key?.includes("D")) tree.deleted.push(pathAfter(8));
  }
  // A path that ends in a slash is a repository of its own.
  tree.edited = [...new Set([...tree.edited, ...tree.untracked])].filter(
    (path) => !/^\.(cache|live|kept)(\/|$)|\/$/.test(path),
  );
  return tree;
}

/** For a writer, which may make the index anew when git cannot read it. */
export function inspectOwnWorkTree(dir: string, under: string[]): WorkTree {
  try {
    return inspectWorkTree(dir, { under });
  } catch (error) {
    if (!/: (?:bad signature|bad index|.*index file (?:smaller|corrupt)|.*index entry|index uses)/.test(String(error)))
      throw error;
    resetIndex(dir);
    return inspectWorkTree(dir, { under });
  }
}

export async function findSecretIn(path: string, text: string): Promise<NoteError | undefined> {
  const { findSecrets } = await import("../redact/find-secrets.ts");
  const [secret] = findSecrets(text);
  return secret && new NoteError(path, secret.line, `this line holds a secret (${secret.kind}); remove it`);
}

export interface Edits {
  changes: Change[];
  /** Files that stay on disk and out of git. */
  withheld: NoteError[];
}

function readEdit(dir: string, path: string): Change | NoteError {
  if (!isVaultPath(path)) return new NoteError(path, 1, "git cannot hold a file of this name; rename it");
  try {
    const stats = ifPresent(() => lstatSync(join(dir, path)));
    if (!stats && path.includes("\ufffd")) return new NoteError(path, 1, "the file's name is not UTF-8; rename it");
    if (!stats || stats.size <= MAX_FILE_BYTES) return changeFromDisk(dir, path);
    return new NoteError(path, 1, "the file is over 20 MB; move it out of the vault");
  } catch (error) {
    return new NoteError(path, 1, `the file cannot be opened (${errorCode(error)})`);
  }
}

function mayBeHalfSaved(edit: Change | NoteError): boolean {
  return !(edit instanceof NoteError) && (edit.kind !== "write" || edit.content.length === 0);
}

export async function collectEdits(dir: string, paths: string[]): Promise<Edits> {
  const firstReads = paths.map((path) => readEdit(dir, path));
  if (firstReads.some(mayBeHalfSaved)) await sleep(SAVE_MS);
  const edits: Edits = { changes: [], withheld: [] };
  for (const edit of firstReads.map((first) => (mayBeHalfSaved(first) ? readEdit(dir, first.path) : first))) {
    if (edit instanceof NoteError) {
      edits.withheld.push(edit);
      continue;
    }
    const secret = edit.kind === "write" && (await findSecretIn(edit.path, edit.content.toString()));
    if (secret) edits.withheld.push(secret);
    else edits.changes.push(edit);
  }
  return edits;
}
