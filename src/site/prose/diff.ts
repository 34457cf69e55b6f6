import { structuredPatch } from "diff";
import { stripControl } from "../../redact/control.ts";
import type { DiffLine } from "../page.ts";

const MOST_LINES = 120;
/** Diffing takes time with the square of this. */
const MOST_EDITS = 2000;
const CHANGES: Record<string, DiffLine["change"]> = { "+": "added", "-": "removed", " ": "same" };

export function diffLines(before: string, after: string): DiffLine[] {
  const options = { context: 2, maxEditLength: MOST_EDITS };
  const patch = structuredPatch("", "", stripControl(before), stripControl(after), "", "", options);
  if (!patch) return [{ change: "gap", text: "too many changes to show" }];
  const lines = patch.hunks.flatMap((hunk, index): DiffLine[] => [
    ...(index > 0 ? [{ change: "gap" as const, text: "…" }] : []),
    ...hunk.lines.flatMap((line) => {
      const change = CHANGES[line.charAt(0)];
      return change ? { change, text: line.slice(1) } : [];
    }),
  ]);
  const more = lines.length - MOST_LINES;
  return more > 0 ? [...lines.slice(0, MOST_LINES), { change: "gap", text: `and ${more} more lines` }] : lines;
}
