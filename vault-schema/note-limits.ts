// The Markdown parser's time grows with the square of a note's lines, marks and nesting, so these are counted first.
// The most among 151 published skills is 38 KB, 811 lines and 534 marks.
import type { Nodes } from "mdast";
import { isForgeRecord, isTombstone } from "./note-paths.ts";
import { NoteError } from "./user-error.ts";

export const MAX_NOTE_BYTES = 256 * 1024;
/** Begins a clash that Wellworn has marked, which is no example even in a code block. */
export const CLASH_MARK = "<<<<<<< in the vault";
const MAX_LINES = 5000;
const MAX_MARKS = 10_000;
/** A list and its item are two levels of the tree. */
const MAX_TREE_DEPTH = 2 * 50 + 10;
const TOO_DEEP = "lists, quotes or emphasis are nested over 50 deep";

const CHECKS: [RegExp, string][] = [
  [/\0/, "this is not UTF-8 text; save the file as UTF-8"],
  [/^(?:[ \t]{0,3}(?:>|[-*+] |\d{1,9}[.)] )){51}|^(?: {200}|\t{51})[ \t]*(?:[-*+]|\d+[.)]) /m, TOO_DEEP],
];

/** A forge's record holds the skill once for each round, in code blocks, which are quick to parse. */
function roomIn(path: string): number {
  return isForgeRecord(path) ? 8 : 1;
}

/** A tombstone is a plain list of ids, as long as it needs to be. */
export function refuseOversize(path: string, bytes: number): void {
  if (bytes > MAX_NOTE_BYTES * roomIn(path) && !isTombstone(path))
    throw new NoteError(path, 1, `the note is over ${256 * roomIn(path)} KB; shorten or split it`);
}

function countOf(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0;
}

/** The line at which a conflict is marked. In a code block the markers are an example, as in a skill about merging. */
function conflictLine(text: string): number | undefined {
  let [isInCode, opened] = [false, 0];
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (line === CLASH_MARK) return index + 1;
    if (opened && line === "=======") return opened;
    if (/^\s*(?:```|~~~)/.test(line)) isInCode = !isInCode;
    else if (!isInCode && line.startsWith("<<<<<<< ")) opened ||= index + 1;
  }
  return undefined;
}

export function refuseUnreadable(path: string, text: string): void {
  refuseOversize(path, text.length);
  if (!isTombstone(path) && countOf(/\r\n?|\n/g, text) > MAX_LINES * roomIn(path))
    throw new NoteError(path, MAX_LINES, "the note is over 5,000 lines; shorten or split it");
  if (countOf(/[*_[\]<]/g, text) > MAX_MARKS * roomIn(path))
    throw new NoteError(path, 1, "the note has over 10,000 of the marks * _ [ ] <; shorten or split it");
  for (const [pattern, reason] of CHECKS) {
    const at = text.search(pattern);
    if (at >= 0) throw new NoteError(path, text.slice(0, at).split("\n").length, reason);
  }
  const conflict = text.includes("<<<<<<< ") && conflictLine(text);
  if (!conflict) return;
  const what = text.includes(CLASH_MARK) ? "two edits clash, and the conflict is" : "a merge conflict is still";
  throw new NoteError(path, conflict, `${what} marked here; keep one side and remove the markers`);
}

/** Whatever reads a note may then walk its tree by recursion. */
export function refuseDeepTree(path: string, root: Nodes): void {
  let level = [root];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_TREE_DEPTH) throw new NoteError(path, level[0]?.position?.start.line ?? 1, TOO_DEEP);
    level = level.flatMap((node): Nodes[] => ("children" in node ? node.children : []));
  }
}
