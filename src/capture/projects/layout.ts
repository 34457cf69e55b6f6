// Most worktrees are gone by the time their history is read, but tools and people lay them out in a few known ways.
import { posix } from "node:path";

/** `shop/.worktrees/x`, `shop/.claude/worktrees/x`, `shop-worktrees/x`, `shop.worktrees/x`: all of `shop`. */
const BESIDE_CLONE = /^(.*[^/~])(?:\/\.(?:\w+\/)?|[-._])worktrees\/[^/]+$/;

/** A tool's own store of worktrees, with one folder for each repository. */
const IN_STORE = /^(.*\/(?:\.?worktrees|conductor\/workspaces)\/[^/]+)\/[^/]+$/;

/** The folder that stands for all worktrees of the same clone. For any other folder, itself. */
export function cloneFolder(folder: string): string {
  return BESIDE_CLONE.exec(folder)?.[1] ?? IN_STORE.exec(folder)?.[1] ?? folder;
}

/** What a project with no remote is called. */
export function folderName({ folder, repository }: { folder: string; repository?: string }): string {
  const clone = repository?.replace(/\/?\.(?:git|bare)$/, "") ?? cloneFolder(folder);
  return clone === "~" ? "home" : posix.basename(clone);
}

/** A path from the project's root, as it would be without the worktree that lies inside the project. */
export function outsideWorktree(path: string): string {
  return path.replace(/^\.(?:\w+\/)?worktrees\/[^/]+(?:\/|$)/, "");
}
