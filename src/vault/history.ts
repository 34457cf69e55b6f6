// What the curator needs from git's log. The summary is cached, so only new commits are read.

import type { History } from "../../vault-schema/contents.ts";
import { isDraftNote } from "../../vault-schema/note-paths.ts";
import { readCache, writeCache } from "./cache.ts";
import { readHead, tryGit } from "./git.ts";
import { type FileChange, isReversal, type LoggedCommit, readLog } from "./log.ts";
import type { Vault } from "./vault.ts";

/** What a person has done by hand since Wellworn last committed, which Wellworn has therefore not yet acted on. */
export interface Unsettled {
  /** The commit before their edits. A revert is no edit, and this moves past it. */
  base: string | undefined;
  /** By path, as blob ids: the last text of each draft that they removed, which may have been added after `base`. */
  removed: Record<string, string>;
  /** Likewise, the drafts that a revert brought back. */
  returned: Record<string, string>;
  /** Likewise, the drafts that a revert took out of the archive. */
  unarchived: Record<string, string>;
}

interface LogSummary {
  history: History;
  unsettled: Unsettled;
  /** The last commit that may have changed a skill. */
  skillsAt?: string;
}

function commitsIn(dir: string, range: string): LoggedCommit[] {
  const paths = ["drafts", "skills", "archive", "decisions"];
  return readLog(dir, { revisions: [range], paths, options: ["--reverse", "--topo-order", "--full-history"] });
}

function addDraftChange(history: History, commit: LoggedCommit, { path, status, before }: FileChange): void {
  if (status === "D") {
    delete history.firstSeen[path];
    delete history.editedAt[path];
    history.reverted = history.reverted.filter((other) => other !== path);
    if (commit.byHand) history.deleted[path] = before;
  } else if (status === "A") {
    history.firstSeen[path] = commit.at;
    delete history.deleted[path];
    if (isReversal(commit)) history.reverted.push(path);
  } else if (commit.byHand) {
    history.editedAt[path] = commit.at;
  }
}

function nothingUnsettled(): Unsettled {
  return { base: undefined, removed: {}, returned: {}, unarchived: {} };
}

function unsettledAfter(unsettled: Unsettled, commit: LoggedCommit): Unsettled {
  if (!commit.byHand) return nothingUnsettled();
  const isRevert = isReversal(commit);
  for (const { path, status, before, after } of commit.files.filter((file) => isDraftNote(file.path))) {
    if (status === "D" && !isRevert) unsettled.removed[path] = before;
    if (status === "D" && isRevert && path.startsWith("archive/")) unsettled.unarchived[path] = before;
    if (status === "A" && isRevert && path.startsWith("drafts/")) unsettled.returned[path] = after;
  }
  return isRevert
    ? { ...unsettled, base: undefined, removed: {} }
    : { ...unsettled, base: unsettled.base ?? commit.parent };
}

function addCommit(summary: LogSummary, commit: LoggedCommit): void {
  const { history } = summary;
  // The decision that makes a handbook is about its first line, which is no skill.
  const isAboutLine = commit.files.some(({ path }) => path.startsWith("archive/") && isDraftNote(path));
  const ids = commit.decision?.id && !isAboutLine ? [commit.decision.id] : [];
  for (const file of commit.files) {
    const skill = file.status === "A" && /^skills\/([^/]+)\/SKILL\.md$/.exec(file.path)?.[1];
    if (skill) history.everPromoted.push(skill, ...ids);
    if (isDraftNote(file.path)) addDraftChange(history, commit, file);
  }
  // A merge is listed without its files.
  if (commit.files.length === 0 || commit.files.some(({ path }) => path.startsWith("skills/")))
    summary.skillsAt = commit.id;
  summary.unsettled = unsettledAfter(summary.unsettled, commit);
}

export function readLogSummary(vault: Vault): LogSummary & { head: string | undefined } {
  const history: History = { everPromoted: [], reverted: [], firstSeen: {}, editedAt: {}, deleted: {} };
  const head = readHead(vault.dir);
  const empty = { head, history, unsettled: nothingUnsettled() };
  if (!head) return empty;
  const stored = readCache<LogSummary & { head: string }>(vault, "history");
  if (stored?.head === head) return stored;
  const isBehind = stored && tryGit(vault.dir, ["merge-base", "--is-ancestor", stored.head, head]).ok;
  const summary = isBehind ? { ...stored, head } : empty;
  for (const commit of commitsIn(vault.dir, isBehind ? `${stored.head}..${head}` : head)) addCommit(summary, commit);
  writeCache(vault, "history", summary);
  return summary;
}

export function readHistory(vault: Vault): History {
  return readLogSummary(vault).history;
}
