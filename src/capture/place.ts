// Where a session took place. Every path here has forward slashes and `~` for home, so it may be stored.
import { homedir } from "node:os";
import { posix } from "node:path";
import type { Episode } from "../../vault-schema/episode.ts";
import { memoized } from "../../vault-schema/memo.ts";
import { redact, shortenPaths } from "../redact/index.ts";
import { isWindowsPath, pathBelow, plainPath, spelledLike } from "../text/paths.ts";
import { tryGit } from "../vault/git.ts";
import { type Checkout, findCheckout, mainRemoteUrl } from "./projects/checkout.ts";
import { outsideWorktree } from "./projects/layout.ts";
import { remoteName, remotePath } from "./projects/remote.ts";

export type Place = Pick<Episode, "folder" | "repository" | "remotes" | "firstCommit" | "anyCase">;

export const HOME = homedir();

/** In a whole path, unlike in a text, it is plain where an account's name ends. */
const WINDOWS_HOME = /^(?:[a-z]:|(?:\/mnt|\/cygdrive)?\/[a-z])\/users\/(?!public(?:\/|$))[^/]+/i;
export const HOME_VARIABLE = /^(?:\$HOME\b|\$\{HOME\}|\$env:(?:USERPROFILE|HOME)\b|%USERPROFILE%)/i;

export const homeless = memoized((path): string => {
  const plain = plainPath(path);
  return shortenPaths(plain.replace(WINDOWS_HOME, "~"), { home: HOME });
});

/** Only git can tell it, so it is asked once, and only for the few clones that have no address. */
const firstCommitOf = memoized((root): string | undefined => {
  const { stdout } = tryGit(root, ["rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"]);
  return stdout.toString().slice(0, 12) || undefined;
});

function originOf(checkout: Checkout): Pick<Place, "remotes" | "firstCommit"> {
  const url = mainRemoteUrl(checkout) ?? "";
  const address = remoteName(url);
  if (address) return { remotes: [redact(address)] };
  const path = remotePath(url.startsWith(".") ? posix.join(plainPath(checkout.root), plainPath(url)) : url);
  const firstCommit = path && firstCommitOf(checkout.root);
  return { remotes: path ? [redact(homeless(path))] : [], ...(firstCommit && { firstCommit }) };
}

export function locate(cwd: string): Place {
  const path = plainPath(cwd);
  const checkout = findCheckout(cwd) ?? (path === cwd ? undefined : findCheckout(path));
  const folder = redact(homeless(checkout?.root ?? cwd));
  const place: Place = checkout
    ? { folder, repository: redact(homeless(checkout.repository)), ...originOf(checkout) }
    : { folder, remotes: [] };
  return folder.startsWith("~") && isWindowsPath(path) ? { ...place, anyCase: true } : place;
}

/** A path as typed in the folder `from`, made absolute and spelled like it. One that begins with a variable stays. */
export function resolveFrom(from: string, typed: string): string {
  const path = homeless(typed.replace(HOME_VARIABLE, "~"));
  const isAbsolute = /^(?:[~/$`]|%\w+%|[a-z]:(?:\/|$))/i.test(path);
  const share = from.startsWith("//") ? "/" : "";
  const absolute = isAbsolute ? path : share + posix.join(from, path).replace(/(?<=.)\/$/, "");
  const isFromWindows = absolute.startsWith("~") && (typed.includes("\\") || isWindowsPath(plainPath(typed)));
  return spelledLike(from, absolute, isFromWindows);
}

/** From the project's root if it lies in it or beside it, and empty for the root itself. */
export function fromRoot(root: string, path: string): string {
  const inside = pathBelow(root, path);
  if (inside !== undefined) return outsideWorktree(inside);
  const parent = posix.dirname(root);
  const beside = parent.lastIndexOf("/") > 0 && pathBelow(parent, path);
  return beside ? `../${beside}` : path;
}
