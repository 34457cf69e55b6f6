// Hosts keep some of a linked worktree's settings with the checkout that it was made from.
import { basename, dirname } from "node:path";
import { textAt } from "./disk.ts";

/** A checkout that is no worktree is its own, and so is a bare repository's worktree. */
export function mainCheckout(root: string, repository: string | undefined): string {
  return repository && basename(repository) === ".git" ? dirname(repository) : root;
}

/** A submodule has a `.git` file too, which points elsewhere. */
export function isLinkedWorktree(root: string): boolean {
  return /[\\/]worktrees[\\/][^\\/]+\s*$/.test(textAt(root, ".git") ?? "");
}
