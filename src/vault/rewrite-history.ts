// Builds a second history beside the vault's own, with files and messages changed. Authors, dates and merges stay, so
// two machines that make the same changes to the same commits arrive at the same commits.
import { isUtf8 } from "node:buffer";
import { partition } from "es-toolkit/array";
import { formatMessage } from "./commit-message.ts";
import { byDependence, type Eraser, type FileText } from "./eraser.ts";
import { data, fastImport, fileCommand, parentCommands, quotePath, type Stream } from "./fast-import.ts";
import { git, readBlobs } from "./git.ts";

const SCRATCH_REF = "refs/wellworn/rewriting";
/** Bounds the memory that a large history takes. */
const BLOBS_AT_ONCE = 2000;
const EMPTIED = formatMessage({ kind: "forget", summary: "a change to something that is forgotten" });

interface Entry {
  path: string;
  mode: string;
  /** Absent when the commit removes the path. */
  blob: string | undefined;
}

interface OldCommit {
  id: string;
  parents: string[];
  /** The lines that name its author and committer. */
  signatures: string;
  message: string;
  /** Against its first parent. */
  entries: Entry[];
}

export function readCommits(dir: string, revisions = ["--branches", "--tags"]): OldCommit[] {
  const lines = git(dir, ["rev-list", "--topo-order", "--reverse", "--parents", ...revisions, "--"])
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  const objects = readBlobs(
    dir,
    lines.map(([id = ""]) => id),
  );
  const input = `${lines.map((ids) => ids.slice(0, 2).join(" ")).join("\n")}\n`;
  const diffs = git(dir, ["diff-tree", "--stdin", "--root", "-r", "-z", "--no-renames"], { input });
  const entries = new Map<string, Entry[]>();
  let open: Entry[] = [];
  for (const [, commit, mode = "", blob, status, path = ""] of diffs.matchAll(
    /(\w+)\0|:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/gy,
  )) {
    if (commit) {
      open = [];
      entries.set(commit, open);
    } else open.push({ path, mode, blob: status === "D" ? undefined : blob });
  }
  return lines.map(([id = "", ...parents], index) => {
    const [header = "", ...paragraphs] = String(objects[index]).split("\n\n");
    const signatures = header.match(/^(author|committer) .*/gm)?.join("\n") ?? "";
    return { id, parents, signatures, message: paragraphs.join("\n\n"), entries: entries.get(id) ?? [] };
  });
}

export function* withContents(dir: string, entries: Entry[]): Generator<[Entry, Buffer]> {
  for (let start = 0; start < entries.length; start += BLOBS_AT_ONCE) {
    const batch = entries.slice(start, start + BLOBS_AT_ONCE);
    const contents = readBlobs(
      dir,
      batch.map(({ blob = "" }) => blob),
    );
    for (const [index, entry] of batch.entries()) yield [entry, contents[index] ?? Buffer.alloc(0)];
  }
}

export function versionKey({ path, blob }: Pick<Entry, "path" | "blob">): string {
  return `${blob} ${path}`;
}

export interface Rewrite {
  commits: OldCommit[];
  /** By `versionKey`, only the versions that change. Null for one that is removed. */
  versions: Map<string, FileText | null>;
  messages: Map<string, string>;
}

/** Changes nothing. */
export function planRewrite(dir: string, eraser: Eraser): Rewrite {
  const commits = readCommits(dir);
  const written = commits.flatMap(({ entries }) => entries).filter(({ blob }) => blob);
  // A version that came back later counts at its later place.
  const distinct = [...new Map(written.toReversed().map((entry) => [versionKey(entry), entry])).values()];
  const files = distinct.reverse().sort(byDependence);
  function* read(): Generator<[Entry, Buffer]> {
    const [unread, rest] = partition(files, ({ path }) => eraser.goesByPath?.(path) === true);
    for (const entry of unread) yield [entry, Buffer.of()];
    yield* withContents(dir, rest);
  }
  for (const [{ path }, content] of read()) eraser.survey({ path, text: content.toString() });
  const versions: Rewrite["versions"] = new Map();
  for (const [entry, content] of read()) {
    const file = { path: entry.path, text: content.toString() };
    const result = eraser.rewrite(file);
    if (result?.path === file.path && result.text === file.text) continue;
    // Bytes that are not text cannot be blanked in a way that leaves them of use.
    versions.set(versionKey(entry), result && isUtf8(content) ? result : null);
  }
  return { commits, versions, messages: new Map(commits.map(({ id, message }) => [id, eraser.message(message)])) };
}

/** The commands for one commit's files, or nothing if all that it did was done to files that are gone. */
function fileCommands({ entries }: OldCommit, { versions }: Rewrite, newPaths: Map<string, Set<string>>): Stream {
  const removals = entries.flatMap(({ path }) =>
    [...(newPaths.get(path) ?? [path])].map((one) => `D ${quotePath(one)}\n`),
  );
  const writes = entries.flatMap((entry) => {
    const version = versions.get(versionKey(entry));
    if (!entry.blob || version === null) return [];
    if (!version) return `M ${entry.mode} ${entry.blob} ${quotePath(entry.path)}\n`;
    return fileCommand(version.path, version.text, entry.mode);
  });
  return [...removals, ...writes];
}

/** Every path under which a version of each old path lies now. Empty for a path that is gone altogether. */
function pathsAfter({ commits, versions }: Rewrite): Map<string, Set<string>> {
  const paths = new Map<string, Set<string>>();
  for (const entry of commits.flatMap(({ entries }) => entries).filter(({ blob }) => blob)) {
    const [version, own] = [versions.get(versionKey(entry)), paths.get(entry.path) ?? new Set<string>()];
    paths.set(entry.path, version === null ? own : own.add(version?.path ?? entry.path));
  }
  return paths;
}

/** Writes the new commits, with `rootFiles` in every first commit, and gives each old id's new one. No ref moves. */
export function buildRewrite(dir: string, rewrite: Rewrite, rootFiles: FileText[]): Map<string, string> {
  const marks = new Map(rewrite.commits.map(({ id }, index) => [id, `:${index + 1}`]));
  const newPaths = pathsAfter(rewrite);
  const inRoot = rootFiles.flatMap(({ path, text }) => fileCommand(path, text));
  const stream = rewrite.commits.flatMap((commit) => {
    const files = fileCommands(commit, rewrite, newPaths);
    const isEmptied = files.length === 0 && commit.entries.length > 0;
    return [
      `reset ${SCRATCH_REF}\ncommit ${SCRATCH_REF}\nmark ${marks.get(commit.id)}\n${commit.signatures}\n`,
      ...data(isEmptied ? EMPTIED : (rewrite.messages.get(commit.id) ?? "")),
      ...parentCommands(commit.parents.map((parent) => marks.get(parent) ?? "")),
      ...files,
      ...(commit.parents.length === 0 ? inRoot : []),
      `\nget-mark ${marks.get(commit.id)}\n`,
    ];
  });
  const ids = fastImport(dir, stream);
  git(dir, ["update-ref", "-d", SCRATCH_REF]);
  return new Map(rewrite.commits.map(({ id }, index) => [id, ids[index] ?? ""]));
}
