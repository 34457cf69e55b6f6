// The one reader of git's log.
import { timestamp } from "../../vault-schema/time.ts";
import { kindOption, type ParsedMessage, parseMessage } from "./commit-message.ts";
import { git, readHead } from "./git.ts";

export interface FileChange {
  path: string;
  /** Git's letter: `A` for added, `D` for deleted, `M` for modified. A merge has one for each parent. */
  status: string;
  /** Blob ids. */
  before: string;
  after: string;
}

export interface LoggedCommit extends ParsedMessage {
  id: string;
  parent: string | undefined;
  at: string;
  /** For showing to a person. Logic goes by `kind`. */
  subject: string;
  files: FileChange[];
  /** Empty unless the query has `withLines`. */
  addedLines: string[];
}

export interface LogQuery {
  /** The history of HEAD, unless these are given. */
  revisions?: string[];
  /** Only the commits that changed these files or folders, with only those changes. No path is a pattern. */
  paths?: string[];
  /** Only Wellworn's commits of this kind. */
  kind?: string;
  withLines?: boolean;
  /** More options for `git log`. */
  options?: string[];
}

/** No path and no other field begins with a slash. */
const RECORD_START = "\0/";
const FORMAT = "--format=%x00/%H %ct %P%n%an%n%cn%n%s%n%(trailers:only)";
/** A line of `--raw`. A merge has a mode and a blob for each parent, and a renamed file has two paths. */
const FILE_CHANGE = /:+(?:\d{6} )+(\w+) (?:\w+ )*(\w{40,}) (?:[RC]\d+\0[^\0]+|([A-Z]+))\0([^\0]+)\0/g;

function parseRecord(record: string): LoggedCommit {
  const headerEnd = record.indexOf("\0");
  const [ids = "", author = "", committer = "", subject = "", ...trailers] = record.slice(0, headerEnd).split("\n");
  const [id = "", seconds, parent] = ids.split(" ");
  const [raw = "", patch = ""] = record.slice(headerEnd).split(/(?<=\0)\0(?=diff )/);
  return {
    ...parseMessage({ author, committer, subject, trailers }),
    id,
    parent: parent || undefined,
    at: timestamp(Number(seconds) * 1000),
    subject,
    files: [...raw.matchAll(FILE_CHANGE)].map(([, before = "", after = "", status = "R", path = ""]) => ({
      path,
      status,
      before,
      after,
    })),
    addedLines: patch.match(/(?<=^\+)(?!\+\+ ).*/gm) ?? [],
  };
}

/** Newest first, unless the options say otherwise. Empty for a vault that has no commit yet. */
export function readLog(dir: string, query: LogQuery): LoggedCommit[] {
  const { revisions = ["HEAD"], paths = [], kind, withLines, options = [] } = query;
  if (!readHead(dir)) return [];
  const args = ["log", FORMAT, "-z", "--raw", "--no-abbrev", "--no-renames", ...options];
  if (kind) args.push(kindOption(kind));
  if (withLines) args.push("--patch", "--unified=0");
  const output = git(dir, [...args, ...revisions, "--", ...paths], { env: { GIT_LITERAL_PATHSPECS: "1" } });
  const commits = output.split(RECORD_START).slice(1).map(parseRecord);
  return kind ? commits.filter((commit) => commit.kind === kind) : commits;
}

/** By `undo`, or by `git revert`. */
export function isReversal({ kind }: Pick<LoggedCommit, "kind">): boolean {
  return kind === "revert" || kind === "undo";
}

/** As a person sees and types it. */
export function shortId(commit: string): string {
  return commit.slice(0, 7);
}
