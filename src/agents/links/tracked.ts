import { tryGit } from "../../vault/git.ts";

/** Whether a project's repository has this file or folder, which no exclude line can then hide. */
export function isTracked(root: string, path: string): boolean {
  return tryGit(root, ["ls-files", "--", `:(literal)${path}`]).stdout.length > 0;
}
