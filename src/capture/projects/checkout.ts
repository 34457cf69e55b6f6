// What git knows about a folder that still exists. Its files are read directly: a history names hundreds of folders,
// and running git in one would obey that folder's configuration.

import { homedir } from "node:os";
import { dirname, isAbsolute, resolve } from "node:path";
import { textAt } from "../../hosts/disk.ts";

export interface Checkout {
  root: string;
  /** Git's common directory. */
  repository: string;
  /** The text of its settings. */
  config: string;
}

/** `origin`, or the only remote there is. */
export function mainRemoteUrl({ config }: Checkout): string | undefined {
  const remotes = [...config.matchAll(/^\s*\[remote "([^"]+)"\][^[]*?^\s*url\s*=\s*(?:"([^"\n]+)|([^\n#;]+))/gm)];
  const main = remotes.length === 1 ? remotes[0] : remotes.find(([, name]) => name === "origin");
  return (main?.[2] ?? main?.[3])?.trim().replaceAll("\\\\", "\\");
}

function checkoutAt(root: string): Checkout | undefined {
  const pointer = textAt(root, ".git")?.replace(/^\s*gitdir: *|\s+$/g, "");
  const gitFolder = resolve(root, pointer ?? ".git");
  const repository = resolve(gitFolder, textAt(gitFolder, "commondir")?.trim() ?? ".");
  const config = textAt(repository, "config")?.trim();
  return config === undefined ? undefined : { root, repository, config };
}

export function findCheckout(folder: string): Checkout | undefined {
  if (!isAbsolute(folder)) return undefined;
  // A home folder kept in git is not the project of everything under it.
  for (let root = resolve(folder); root !== homedir() && root !== dirname(root); root = dirname(root)) {
    const checkout = checkoutAt(root);
    if (checkout) return checkout;
  }
  return undefined;
}
