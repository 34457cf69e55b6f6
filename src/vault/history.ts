// What the curator needs from git's log, folded commit by commit so that only new commits are read.

import type { History } from "../../vault-schema/contents.ts";
import { isDraftNote } from "../../vault-schema/note-paths.ts";
import { timestamp } from "../../vault-schema/time.ts";
import { readCache, writeCache } from "./cache.ts";
import { COMMITTER, git, resolveCommit, tryGit } from "./git.ts";
import { hasRepository, type Vault } from "./vault.ts";

interface FileEvent {
  path: string;
  status: string;
  before: string;
  after: string;
}

interface LoggedCommit {
  parent: string | undefined;
  at: string;
  subject: string;
  byPerson: boolean;
  /** From the trailer of a decision. */
  id: string;
  files: FileEvent[];
}

/** What a person has done since Wellworn last committed, and whose consequences are therefore still to be drawn. */
export interface Unsettled {
  /** The commit before their edits. A revert is no edit, and this moves past it. */
  base: string | undefined;
  /** By path, as blob ids: the last text of each draft that they removed, which may have been added after `base`. */
  removed: Record<string, string>;
  /** Likewise the drafts that a revert brought back, and those that it took out of the archive. */
  returned: Record<string, string>;
  unarchived: Record<string, string>;
}

interface Folded {
  history: History;
  unsettled: Unsettled;
}

/** Wellworn commits a person's edits as `edit: PATH`. Its own decision of that name is `edit: NAME`. */
function isByPerson(committer: string, subject: string): boolean {
  return committer !== COMMITTER.name || /^edit: .*[./ ]/.test(subject);
}

/** Git words the revert of a revert as `Reapply`. */
function isReversal(subject: string): boolean {
  return /^(Revert|Reapply|undo:) /.test(subject);
}

function readLog(dir: string, range: string): LoggedCommit[] {
  const format = "--format=%x01%P%x02%ct%x02%cn%x02%s%x02%(trailers:key=Id,valueonly)%x02";
  const options = ["--reverse", "--topo-order", "--full-history", "--raw", "--no-abbrev", "--no-renames", "-z"];
  const log = git(dir, ["log", format, ...options, range, "--", "drafts", "skills", "archive", "decisions"]);
  return log
    .split("\x01")
    .slice(1)
    .map((record) => {
      const [parents = "", seconds, committer = "", subject = "", id = "", raw = ""] = record.split("\x02");
      const files = [...raw.matchAll(/:\d+ \d+ (\w+) (\w+) (\w)\0([^\0]+)\0/g)];
      return {
        parent: parents.split(" ")[0] || undefined,
        at: timestamp(Number(seconds) * 1000),
        subject,
        byPerson: isByPerson(committer, subject),
        id: id.trim(),
        files: files.map(([, before = "", after = "", status = "", path = ""]) => ({ path, status, before, after })),
      };
    });
}

function foldDraft(history: History, commit: LoggedCommit, { path, status, before }: FileEvent): void {
  if (status === "D") {
    delete history.firstSeen[path];
    delete history.editedAt[path];
    history.reverted = history.reverted.filter((other) => other !== path);
    if (commit.byPerson) history.deleted[path] = before;
  } else if (status === "A") {
    history.firstSeen[path] = commit.at;
    delete history.deleted[path];
    if (isReversal(commit.subject)) history.reverted.push(path);
  } else if (commit.byPerson) {
    history.editedAt[path] = commit.at;
  }
}

function nothingUnsettled(): Unsettled {
  return { base: undefined, removed: {}, returned: {}, unarchived: {} };
}

function foldUnsettled(unsettled: Unsettled, { parent, subject, byPerson, files }: LoggedCommit): Unsettled {
  if (!byPerson) return nothingUnsettled();
  const isRevert = isReversal(subject);
  for (const { path, status, before, after } of files.filter((file) => isDraftNote(file.path))) {
    if (status === "D" && !isRevert) unsettled.removed[path] = before;
    if (status === "D" && isRevert && path.startsWith("archive/")) unsettled.unarchived[path] = before;
    if (status === "A" && isRevert && path.startsWith("drafts/")) unsettled.returned[path] = after;
  }
  return isRevert ? { ...unsettled, base: undefined, removed: {} } : { ...unsettled, base: unsettled.base ?? parent };
}

function fold(folded: Folded, commit: LoggedCommit): void {
  const { history } = folded;
  for (const file of commit.files) {
    const skill = file.status === "A" && /^skills\/([^/]+)\/SKILL\.md$/.exec(file.path)?.[1];
    if (skill) history.everPromoted.push(skill, ...(commit.id ? [commit.id] : []));
    if (isDraftNote(file.path)) foldDraft(history, commit, file);
  }
  folded.unsettled = foldUnsettled(folded.unsettled, commit);
}

export function readFolded(vault: Vault): Folded & { head: string | undefined } {
  const history: History = { everPromoted: [], reverted: [], firstSeen: {}, editedAt: {}, deleted: {} };
  const head = hasRepository(vault) ? resolveCommit(vault.dir, "HEAD") : undefined;
  const empty = { head, history, unsettled: nothingUnsettled() };
  if (!head) return empty;
  const stored = readCache<Folded & { head: string }>(vault, "history");
  if (stored?.head === head) return stored;
  const isBehind = stored && tryGit(vault.dir, ["merge-base", "--is-ancestor", stored.head, head]).ok;
  const folded = isBehind ? { ...stored, head } : empty;
  for (const commit of readLog(vault.dir, isBehind ? `${stored.head}..${head}` : head)) fold(folded, commit);
  writeCache(vault, "history", folded);
  return folded;
}

export function readHistory(vault: Vault): History {
  return readFolded(vault).history;
}
