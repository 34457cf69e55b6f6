// What all lines of a handbook have in common.
import type { LineSubject } from "../../../vault-schema/finding.ts";

/** A tenth of the handbook. What needs more room is a skill, or a fix that is told when its error appears. */
export const LONGEST_LINE = 200;

/** A path in the home or from the root, or an account's number. */
const PERSONAL =
  /(?:^|[\s="'`])(?:~|\$\{?HOME\}?|\/(?:Users|home|opt|usr|Applications|mnt|nix)|[A-Z]:)[/\\]|\b\d{10,}\b/;

export function subjectOf(text: string): LineSubject | undefined {
  return PERSONAL.test(text) ? "machine" : undefined;
}
