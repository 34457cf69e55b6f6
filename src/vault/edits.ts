// What a person has changed in the vault and not committed.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../../vault-schema/change.ts";
import { NoteError } from "../../vault-schema/user-error.ts";
import { changeFromDisk } from "./commit.ts";
import { git } from "./git.ts";

export const MAX_FILE_BYTES = 20 * 1024 * 1024;

export interface WorkTree {
  head: string | undefined;
  /** Nothing when HEAD is detached. */
  branch: string | undefined;
  unmerged: string[];
  /** Paths that differ from the last commit. */
  edited: string[];
}

/** With `readOnly`, git does not refresh its index on the way, and so takes no lock. */
export function inspectWorkTree(dir: string, { readOnly = false, under = "." } = {}): WorkTree {
  const args = ["status", "--porcelain=v2", "--branch", "--no-ahead-behind", "-z", "-uall", "--no-renames"];
  const env = { GIT_OPTIONAL_LOCKS: readOnly ? "0" : "1" };
  const tree: WorkTree = { head: undefined, branch: undefined, unmerged: [], edited: [] };
  for (const record of git(dir, under === "." ? args : [...args, "--", under], { env }).split("\0")) {
    const [kind, key, value = ""] = record.split(" ");
    const pathAfter = (fields: number): string => record.split(" ").slice(fields).join(" ");
    if (key === "branch.oid" && kind === "#" && value !== "(initial)") tree.head = value;
    else if (key === "branch.head" && kind === "#" && value !== "(detached)") tree.branch = value;
    else if (kind === "u") tree.unmerged.push(pathAfter(10));
    else if (kind === "1") tree.edited.push(pathAfter(8));
    else if (kind === "?") tree.edited.push(pathAfter(1));
  }
  // A path that ends in a slash is a repository of its own.
  tree.edited = [...new Set(tree.edited)].filter((path) => !/^\.(cache|live)\/|\/$/.test(path));
  return tree;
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

export async function collectEdits(dir: string, paths: string[]): Promise<Edits> {
  const edits: Edits = { changes: [], withheld: [] };
  for (const path of paths) {
    if ((statSync(join(dir, path), { throwIfNoEntry: false })?.size ?? 0) > MAX_FILE_BYTES) {
      edits.withheld.push(new NoteError(path, 1, "the file is over 20 MB; move it out of the vault"));
      continue;
    }
    const change = changeFromDisk(dir, path);
    const secret = change.kind === "write" && (await findSecretIn(path, change.content.toString()));
    if (secret) edits.withheld.push(secret);
    else edits.changes.push(change);
  }
  return edits;
}
