// Where a session took place. Every path here has forward slashes and `~` for home, so it may be stored.
import { homedir } from "node:os";
import { posix } from "node:path";
import type { Episode } from "../../vault-schema/episode.ts";
import { memoized } from "../../vault-schema/memo.ts";
import { redact, shortenPaths } from "../redact/index.ts";
import { findCheckout, mainRemote } from "./projects/checkout.ts";
import { outsideWorktree } from "./projects/layout.ts";

export type Place = Pick<Episode, "folder" | "repository" | "remotes">;

export const HOME = homedir();

export const homeless = memoized((path): string =>
  shortenPaths(path, { home: HOME })
    .replaceAll("\\", "/")
    .replace(/(?<=.)\/$/, ""),
);

export function locate(cwd: string): Place {
  const checkout = findCheckout(cwd);
  if (!checkout) return { folder: redact(homeless(cwd)), remotes: [] };
  const remote = mainRemote(checkout);
  return {
    folder: redact(homeless(checkout.root)),
    repository: redact(homeless(checkout.repository)),
    remotes: remote ? [redact(remote)] : [],
  };
}

/** Git Bash calls `D:/work` `/d/work`, and a drive's letter comes in either case. */
function onDriveOf(from: string, path: string): string {
  const [, colon, slash] = /^(?:([a-z]):|\/([a-z]))\//i.exec(path) ?? [];
  const isSameDrive = from.toLowerCase().startsWith(`${colon ?? slash}:/`.toLowerCase());
  return isSameDrive ? from.slice(0, 2) + path.slice(2) : path;
}

/** A path as typed in the folder `from`, made absolute. One that begins with a variable stays as it is. */
export function resolveFrom(from: string, typed: string): string {
  const path = onDriveOf(from, homeless(typed.replace(/^\$(?:HOME\b|\{HOME\})/, "~")));
  return /^(?:[~/$`]|[a-z]:\/)/i.test(path) ? path : posix.join(from, path).replace(/(?<=.)\/$/, "");
}

/** From the project's root if it lies in it or beside it, and empty for the root itself. */
export function fromRoot(root: string, path: string): string {
  if (`${path}/`.startsWith(`${root}/`)) return outsideWorktree(path.slice(root.length + 1));
  const parent = posix.dirname(root);
  const isBeside = parent.lastIndexOf("/") > 0 && path.startsWith(`${parent}/`);
  return isBeside ? `..${path.slice(parent.length)}` : path;
}
