// A commit's files as data, and commits made from such data. Neither the index nor the work tree is involved.
import type { CommitMessage } from "../../vault-schema/change.ts";
import { commitCommand, fastImport, fileCommand, MODES, quotePath } from "./fast-import.ts";
import { blobId, git, isBlobOf, readBlobs } from "./git.ts";

const PLAIN_MODE = MODES.plain;
const BUILT_REF = "refs/wellworn/built";

export interface TreeFile {
  mode: string;
  blob: string;
  size: number;
  /** Once it is loaded, or if git does not hold it yet. */
  content?: Buffer;
}

/** By path. */
export type Tree = Map<string, TreeFile>;

/** The files of a commit or a tree: all, or those at and under `paths`. */
export function readTree(dir: string, revision: string | undefined, paths: string[] = []): Tree {
  if (!revision) return new Map();
  const env = { GIT_LITERAL_PATHSPECS: "1" };
  const listing = git(dir, ["ls-tree", "-r", "-l", "-z", revision, "--", ...paths], { env });
  const tree: Tree = new Map();
  for (const [, mode = "", blob = "", size, path = ""] of listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/gy)) {
    tree.set(path, { mode, blob, size: Number(size) });
  }
  return tree;
}

/** Gives each file its `content`, with one call of git. */
export function loadContents(dir: string, files: (TreeFile | undefined)[]): void {
  const wanted = files.filter((file): file is TreeFile => !!file && !file.content);
  const contents = readBlobs(
    dir,
    wanted.map(({ blob }) => blob),
  );
  for (const [index, file] of wanted.entries()) file.content = contents[index] ?? Buffer.alloc(0);
}

export function textOf(file: TreeFile | undefined): string {
  return file?.content?.toString() ?? "";
}

export function fileOf(text: string, mode = PLAIN_MODE): TreeFile {
  const content = Buffer.from(text);
  return { mode, blob: blobId(content), size: content.length, content };
}

export function isSameFile(a: TreeFile | undefined, b: TreeFile | undefined): boolean {
  if (!a || !b || a.mode !== b.mode) return a === b;
  if (a.blob.length === b.blob.length) return a.blob === b.blob;
  // `fileOf` knows no repository, so its id is of SHA-1 even where git's are not.
  const [made, stored] = a.blob.length < b.blob.length ? [a, b] : [b, a];
  return isBlobOf(stored.blob, made.content ?? "");
}

export interface TreeCommit {
  message: CommitMessage;
  parents: [string, ...string[]];
  /** The files of the first parent. */
  before: Tree;
  after: Tree;
}

/** Returns the commit's id. No branch moves. */
export function commitTree(dir: string, { message, parents, before, after }: TreeCommit): string {
  const removals = [...before.keys()].filter((path) => !after.has(path)).map((path) => `D ${quotePath(path)}\n`);
  const writes = [...after].flatMap(([path, file]) => {
    if (isSameFile(file, before.get(path))) return [];
    return file.content
      ? fileCommand(path, file.content, file.mode)
      : `M ${file.mode} ${file.blob} ${quotePath(path)}\n`;
  });
  return fastImport(dir, commitCommand(BUILT_REF, message, parents, [...removals, ...writes]))[0] ?? "";
}
