// Files as they were at a commit.

import { type Change, write } from "../../vault-schema/change.ts";
import { git, readBlobs } from "./git.ts";
import { loadContents, readTree } from "./trees.ts";

export function committedText(dir: string, commit: string, path: string): string | undefined {
  return readBlobs(dir, [`${commit}:${path}`])[0]?.toString();
}

const MODES: Record<string, "executable" | "symlink"> = { "100755": "executable", "120000": "symlink" };
const SUBMODULE_MODE = "160000";

export type Write = Extract<Change, { kind: "write" }>;

/** The changes that would write these files, and all in these folders, as a commit has them. */
export function filesAt(dir: string, commit: string, paths: string[]): Write[] {
  if (paths.length === 0) return [];
  const files = [...readTree(dir, commit, paths)].filter(([, { mode }]) => mode !== SUBMODULE_MODE);
  loadContents(
    dir,
    files.map(([, file]) => file),
  );
  return files.map(([path, { content = "", mode }]) => write(path, content, MODES[mode]) as Write);
}

export function changedPaths(dir: string, from: string, to: string, under: string[] = []): string[] {
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--name-only", from, to, "--", ...under];
  return git(dir, args, { env: { GIT_LITERAL_PATHSPECS: "1" } })
    .split("\0")
    .filter(Boolean);
}
