// A commit's files as data, and commits made from such data. Neither the index nor the work tree is involved.
import { data, quotePath } from "./commit.ts";
import { blobId, COMMITTER, git, readBlobs } from "./git.ts";

export const PLAIN_MODE = "100644";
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

export function readTree(dir: string, commit: string | undefined): Tree {
  const listing = commit ? git(dir, ["ls-tree", "-r", "-l", "-z", commit]) : "";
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
  return a?.blob === b?.blob && a?.mode === b?.mode;
}

export interface TreeCommit {
  message: string;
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
    const command = `M ${file.mode} ${file.content ? "inline" : file.blob} ${quotePath(path)}\n`;
    return file.content ? [command, ...data(file.content)] : command;
  });
  const stream = [
    `commit ${BUILT_REF}\nmark :1\n`,
    `committer ${COMMITTER.name} <${COMMITTER.email}> ${Math.floor(Date.now() / 1000)} +0000\n`,
    ...data(message),
    ...parents.map((parent, index) => `${index === 0 ? "from" : "merge"} ${parent}\n`),
    ...removals,
    ...writes,
    "\nget-mark :1\ndone\n",
  ];
  const input = Buffer.concat(stream.map((part) => Buffer.from(part)));
  return git(dir, ["fast-import", "--quiet", "--done", "--force"], { input }).trim();
}
