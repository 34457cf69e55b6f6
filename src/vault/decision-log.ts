// Decisions as git has them. A reverted decision has lost its note, and only here is it still to be found.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Commit, DecisionMark } from "../../vault-schema/change.ts";
import type { Decision } from "../../vault-schema/contents.ts";
import { parseDecision, readDecisions } from "./contents.ts";
import { readLog } from "./log.ts";
import { readRemovedNotes } from "./note-cache.ts";
import type { Vault } from "./vault.ts";

export interface LoggedDecision extends Decision {
  commit: string;
  /** Taken back, by `undo` or by `git revert`. */
  undone: boolean;
  /** The paths whose change, made by hand in the commits before, it records. */
  byHand: string[];
}

/** Marks a decision as the record of what a person did to these files, so that undoing it undoes that too. */
export function byHand(commit: Commit, ...paths: string[]): Commit {
  if (!commit.decision) return commit;
  const editedPaths = [...new Set([...commit.decision.editedPaths, ...paths])];
  return { ...commit, decision: { ...commit.decision, editedPaths } };
}

interface DecisionCommit extends DecisionMark {
  commit: string;
  action: string;
  /** Of its note, which may be gone. */
  path: string;
  blob: string;
}

/** Oldest first. */
export function listDecisionCommits(dir: string): DecisionCommit[] {
  const log = readLog(dir, { paths: ["decisions"], options: ["--reverse", "--diff-filter=A", "--full-history"] });
  const seen = new Set<string>();
  return log.flatMap(({ id, kind, decision, files }) => {
    // Undoing an undo adds an older note again, beside its own.
    const note = files.find(({ path }) => !seen.has(path));
    if (!decision || !note) return [];
    seen.add(note.path);
    return { ...decision, commit: id, action: kind, path: note.path, blob: note.after };
  });
}

/** Newest first. */
export async function readDecisionLog(vault: Vault): Promise<LoggedDecision[]> {
  const commits = listDecisionCommits(vault.dir);
  const gone = commits.filter(({ path }) => !existsSync(join(vault.dir, path)));
  const blobs = gone.map(({ path, blob }): [string, string] => [path, blob]);
  const undone = await readRemovedNotes(vault, "undone", blobs, parseDecision);
  const notes = new Map([...(await readDecisions(vault)), ...undone].map((note) => [note.path, note]));
  return commits.toReversed().flatMap(({ commit, path, editedPaths }) => {
    const note = notes.get(path);
    return note ? { ...note, commit, byHand: editedPaths, undone: undone.includes(note) } : [];
  });
}

/** The commit that holds the vault as it was before a decision, and before the edit that the decision records. */
export function commitBefore(dir: string, { commit, byHand }: LoggedDecision): string {
  if (byHand.length === 0) return `${commit}^`;
  const [edit] = readLog(dir, { revisions: [`${commit}^`], paths: byHand, options: ["-1"] });
  return `${edit?.id ?? commit}^`;
}
