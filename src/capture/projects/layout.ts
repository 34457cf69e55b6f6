// Most worktrees are gone by the time their history is read, but tools and people lay them out in a few known ways.
import { posix } from "node:path";

/** `shop/.worktrees/x`, `shop/.claude/worktrees/x`, `shop-worktrees/x`, `shop.worktrees/x`: all of `shop`. */
const BESIDE_CLONE = /^(.*[^/~])(?:(?:\/\.(?:\w+\/)?|[-._])worktrees|\/\.conductor)\/[^/]+$/;

/** A tool's own store of worktrees, with one folder for each repository. */
const IN_STORE = /^(.*\/(?:\.?worktrees|conductor\/workspaces)\/[^/]+)\/[^/]+$/;

/** Where front ends keep the workspaces of all repositories: in a folder of their own at home, or in a bare `worktrees`. */
const STORE =
  /(?:^~\/\.(?:[\w-]+\/){0,3}(?:\w+-)?(?:worktrees|workspaces)|(?<!\/\.[^/]*)\/worktrees|\/conductor\/workspaces)\/([^/]+)\/([^/]+)/;
/** Some file a workspace under an id, and name the repository below that. */
const WORKSPACE_ID = /^[\da-f]{4}(?:[\da-f-]*$|-)/;

/** For a folder in such a store, the name of the repository that it is a workspace of. */
export function storedClone(folder: string): string | undefined {
  const [, first, second] = STORE.exec(folder) ?? [];
  const isId = first !== undefined && WORKSPACE_ID.test(first) && (/\d/.test(first) || folder.includes("/.codex/"));
  return isId ? second : first;
}

/** The folder that stands for all worktrees of the same clone. For any other folder, itself. */
export function cloneFolder(folder: string): string {
  return BESIDE_CLONE.exec(folder)?.[1] ?? IN_STORE.exec(folder)?.[1] ?? folder;
}

/** What a project with no remote is called. */
export function folderName({ folder, repository }: { folder: string; repository?: string }): string {
  const clone = repository?.replace(/\/?\.(?:git|bare)$/, "") ?? storedClone(folder) ?? cloneFolder(folder);
  return clone === "~" ? "home" : posix.basename(clone);
}

/** A path from the project's root, as it would be without the worktree that lies inside the project. */
export function outsideWorktree(path: string): string {
  return path.replace(/^\.(?:\w+\/)?worktrees\/[^/]+(?:\/|$)/, "");
}
