// What `install` and `uninstall` change, as a diff.
import { structuredPatch } from "diff";
import { faultText } from "../../../vault-schema/user-error.ts";
import { shownPath } from "../../agents/own-command.ts";
import type { FileChange, Wiring } from "../../agents/wiring/plan.ts";
import { redact } from "../../redact/index.ts";
import { print, styled, warn } from "../terminal.ts";

const LONGEST_LINE = 400;

type Change = Pick<FileChange, "path" | "before" | "after">;

function verbOf({ before, after }: Change): string {
  return before === undefined ? "create" : after === undefined ? "remove" : "change";
}

/** A line that we write. Any other may name Wellworn too, and our status line ends with the person's own command. */
const OUR_LINE = /^[+-]\s*(?:"command": |"[^"]*",?$|command = |args = |hook: |mcp: |import\()/;

/** Settings hold keys, and a diff gets pasted into reports. Only what we add or remove is shown as it is. */
function shownLine(line: string): string {
  const isOurs = OUR_LINE.test(line) && /wellworn|node(?:\.exe)?"/i.test(line) && line.length < LONGEST_LINE;
  const shown = isOurs ? line.replace(/(?<= --after ).*/, (theirs) => redact(theirs)) : redact(line);
  return shown.length > LONGEST_LINE ? `${shown.slice(0, LONGEST_LINE)}…` : shown;
}

export function printDiff(changes: Change[]): void {
  for (const change of changes) {
    print(styled("bold", shownPath(change.path)), styled("dim", ` (${verbOf(change)})`));
    const [before, after] = [change.before, change.after].map((text = "") => text.replaceAll("\r\n", "\n"));
    const { hunks } = structuredPatch("", "", before ?? "", after ?? "", "", "", { context: 1 });
    for (const [index, { lines }] of hunks.entries()) {
      if (index > 0) print(styled("dim", " …"));
      for (const line of lines.filter((one) => !one.startsWith("\\"))) {
        print(styled(line.startsWith("+") ? "green" : line.startsWith("-") ? "red" : "dim", shownLine(line)));
      }
    }
    print();
  }
}

export function wiringJson({ changes, faults }: Wiring): object {
  return { files: changes.map((change) => ({ path: change.path, action: verbOf(change) })), faults };
}

/** The other files are still dealt with, and the command fails. */
export function reportFaults({ faults }: Wiring): void {
  for (const fault of faults) warn(`wellworn: ${faultText(fault)}. It was left untouched; mend it and run this again.`);
  if (faults.length > 0) process.exitCode = 1;
}
