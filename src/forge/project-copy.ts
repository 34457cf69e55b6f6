// A throwaway copy of a project, in which a skill is tried.

import { constants, cpSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { HOSTS, type HostName } from "../hosts/index.ts";
import { COMMITTER } from "../vault/commit-message.ts";
import { listFiles, writeAtomic } from "../vault/files.ts";
import { git } from "../vault/git.ts";
import { stampOf } from "../vault/stamp.ts";

/** Enough for a skill that reads the log. */
export const COPIED_COMMITS = 100;
/** There is no network to install them from. A Python environment is bound to its path, and is of no use elsewhere. */
const DEPENDENCIES = /(?:^|\/)(?:node_modules|vendor)\//;
/** Claude Code's sandbox puts stand-ins at these paths, which git would show as new files. */
const STAND_INS =
  ".bash_profile .bashrc .claude .gitconfig .gitmodules .idea .mcp.json .profile .ripgreprc .vscode .zprofile .zshrc";

/**
 * The last commit of the checkout, with its installed dependencies. It is fetched into a new repository, so no remote,
 * hook, ignored file or setting of the original comes along.
 */
export function copyProject(root: string, folder: string): void {
  const branch = git(root, ["branch", "--show-current"]).trim() || "main";
  git(folder, ["init", "--quiet", "--template="]);
  git(folder, ["fetch", "--quiet", `--depth=${COPIED_COMMITS}`, pathToFileURL(root).href, "HEAD"]);
  git(folder, ["checkout", "--quiet", "-B", branch, "FETCH_HEAD"]);
  rmSync(join(folder, ".git", "FETCH_HEAD"));
  writeAtomic(join(folder, ".git", "info", "exclude"), STAND_INS.replace(/(\S+) ?/g, "/$1\n"));
  for (const [key, value] of Object.entries(COMMITTER)) git(folder, ["config", `user.${key}`, value]);
  git(folder, ["config", "commit.gpgSign", "false"]);
  const ignored = git(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]).split(
    "\0",
  );
  for (const path of ignored.filter((one) => DEPENDENCIES.test(one))) {
    const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
    cpSync(realpathSync(join(root, path)), join(folder, path), options);
  }
}

function stampsIn(folder: string, host: HostName): Map<string, string> {
  // Git and the host write to these by themselves.
  const skipped = [".git/", `${HOSTS[host].projectFolder}/`];
  const paths = listFiles(folder, "", { hidden: true });
  const own = paths.filter((path) => !skipped.some((start) => path.startsWith(start)) && !DEPENDENCIES.test(path));
  return new Map(own.map((path) => [path, stampOf(join(folder, path))]));
}

/** Returns a function that lists what has changed since. Git is not asked: the agent may have set it to run anything. */
export function watchFiles(folder: string, host: HostName): () => string[] {
  const before = stampsIn(folder, host);
  return () => {
    const after = stampsIn(folder, host);
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((path) => before.get(path) !== after.get(path))
      .map((path) => `${before.has(path) ? (after.has(path) ? "changed" : "removed") : "added"} ${path}`);
  };
}
