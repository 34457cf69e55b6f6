// What all lines of a handbook have in common.
import type { LineSubject } from "../../../vault-schema/finding.ts";
import { isOutsideProject } from "../../steps/files.ts";

/** A tenth of the handbook. What needs more room is a skill, or a fix that is told when its error appears. */
export const LONGEST_LINE = 200;

/** A path in the home or from the root, or an account's number. */
const PERSONAL =
  /(?:^|[\s="'`])(?:~|\$\{?HOME\}?|\/(?:Users|home|opt|usr|Applications|mnt|nix)|[A-Z]:)[/\\]|\b\d{10,}\b/;

export function subjectOf(text: string): LineSubject | undefined {
  return PERSONAL.test(text) ? "machine" : undefined;
}

/** A folder of the project's own, whose name is too plain and short to hold an order. */
export function isPlainFolder(folder: string): boolean {
  const isShort = /^[\p{L}\p{N}_.@+/ -]{1,100}$/u.test(folder) && folder.split(" ").length <= 3;
  return isShort && !isOutsideProject(folder) && !/(?:^|\/)node_modules\//.test(folder);
}
