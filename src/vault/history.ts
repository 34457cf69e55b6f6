// What the curator needs from git's log, folded commit by commit so that only new commits are read.
import type { History } from "../../vault-schema/contents.ts";
import { timestamp } from "../../vault-schema/time.ts";
import { readCache, writeCache } from "./cache.ts";
import { COMMITTER, git, resolveCommit, tryGit } from "./git.ts";
import { hasRepository, type Vault } from "./vault.ts";

interface FileEvent {
  path: string;
  status: string;
  before: string;
}

interface LoggedCommit {
  at: string;
  subject: string;
  byPerson: boolean;
  /** From the trailer of a decision. */
  id: string;
  files: FileEvent[];
}

const DRAFT_FILE = /^(drafts\/(?!.*\.files\/).+|archive\/[^/]+)\.md$/;

function readLog(dir: string, range: string): LoggedCommit[] {
  const format = "--format=%x01%ct%x02%cn%x02%s%x02%(trailers:key=Id,valueonly)%x02";
  const options = ["--reverse", "--topo-order", "--full-history", "--raw", "--no-abbrev", "--no-renames", "-z"];
  const log = git(dir, ["log", format, ...options, range, "--", "drafts", "skills", "archive"]);
  return log
    .split("\x01")
    .slice(1)
    .map((record) => {
      const [seconds, committer, subject = "", id = "", raw = ""] = record.split("\x02");
      const files = [...raw.matchAll(/:\d+ \d+ (\w+) \w+ (\w)\0([^\0]+)\0/g)];
      return {
        at: timestamp(Number(seconds) * 1000),
        subject,
        byPerson: committer !== COMMITTER.name || subject.startsWith("edit:"),
        id: id.trim(),
        files: files.map(([, before = "", status = "", path = ""]) => ({ path, status, before })),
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
    if (/^(Revert|undo:) /.test(commit.subject)) history.reverted.push(path);
  } else if (commit.byPerson) {
    history.editedAt[path] = commit.at;
  }
}

function fold(history: History, commit: LoggedCommit): void {
  for (const file of commit.files) {
    const skill = file.status === "A" && /^skills\/([^/]+)\/SKILL\.md$/.exec(file.path)?.[1];
    if (skill) history.everPromoted.push(skill, ...(commit.id ? [commit.id] : []));
    if (DRAFT_FILE.test(file.path)) foldDraft(history, commit, file);
  }
}

export function readHistory(vault: Vault): History {
  const empty: History = { everPromoted: [], reverted: [], firstSeen: {}, editedAt: {}, deleted: {} };
  const head = hasRepository(vault) ? resolveCommit(vault.dir, "HEAD") : undefined;
  if (!head) return empty;
  const stored = readCache<{ head: string; history: History }>(vault, "history");
  if (stored?.head === head) return stored.history;
  const isBehind = stored && tryGit(vault.dir, ["merge-base", "--is-ancestor", stored.head, head]).ok;
  const history = isBehind ? stored.history : empty;
  for (const commit of readLog(vault.dir, isBehind ? `${stored.head}..${head}` : head)) fold(history, commit);
  writeCache(vault, "history", { head, history });
  return history;
}
