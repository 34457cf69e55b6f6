// The marked block of an instruction file. It is edited by rows, so that all else in the file keeps its bytes.
import { HANDBOOK_SECTIONS, type HandbookSection } from "../../vault-schema/finding.ts";
import { NoteError, UserError } from "../../vault-schema/user-error.ts";
import { sectionNamed } from "../handbook/read.ts";
import { findAsides } from "../text/asides.ts";
import { capitalize } from "../text/wording.ts";

export const BEGIN = "<!-- wellworn:begin -->";
const END = "<!-- wellworn:end -->";
const TITLE = "## Handbook";
const MEANT_AS_MARKER = /^<!--\s*wellworn\s*:/i;
const CONFLICT = /^(?:<{7}|>{7})(?: |\r|\n|$)/;
const HEADING = /^#{1,6} +(.*?)\s*$/;

/** The numbers, from 1, of the lines on which its markers stand. */
export interface Block {
  begin: number;
  end: number;
}

export interface NewLine {
  section: HandbookSection;
  text: string;
}

/** Each with its line end. */
export function rowsOf(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** A marker inside code is an example, and counts for nothing. */
function markersIn(path: string, text: string): { line: number; written: string }[] {
  const plain = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const rows = plain.split("\n");
  // Obsidian's comments mean nothing in a project's file, and an unclosed one would hide the markers.
  const comments = findAsides(plain.replaceAll("%%", "  ")).filter(({ written }) => MEANT_AS_MARKER.test(written));
  return comments.map(({ start }) => {
    const line = plain.slice(0, start).split("\n").length;
    const written = rows[line - 1]?.trim() ?? "";
    if (written === BEGIN || written === END) return { line, written };
    throw new NoteError(path, line, `this marker is damaged; it must be ${BEGIN} or ${END}, alone on its line`);
  });
}

/** Throws where it is not certain which lines are the block's. */
export function findBlock(path: string, text: string): Block | undefined {
  const [begin, end, extra] = markersIn(path, text);
  if (!begin) return undefined;
  if (begin.written === END) throw new NoteError(path, begin.line, `there is no ${BEGIN} before this marker`);
  if (end?.written !== END) throw new NoteError(path, begin.line, `there is no ${END} for this marker`);
  if (extra) throw new NoteError(path, extra.line, "this marker follows the end of the block; keep only one pair");
  const conflict = rowsOf(text).findIndex(
    (row, index) => index >= begin.line && index < end.line && CONFLICT.test(row),
  );
  if (conflict >= 0) throw new NoteError(path, conflict + 1, "the block holds a merge conflict; resolve it first");
  return { begin: begin.line, end: end.line };
}

function withEmptyBlock(text: string, eol: string): string {
  const rows = rowsOf(text.replace(/^\uFEFF/, ""));
  const last = rows.at(-1) ?? eol;
  const gap = (/[\r\n]$/.test(last) ? "" : eol) + (last.trim() ? eol : "");
  return text + gap + [BEGIN, TITLE, END, ""].join(eol);
}

/** After the last thing under the section's heading. A section that the block lacks begins at its end. */
function insert(inside: string[], section: HandbookSection, items: string[], eol: string): void {
  const heading = inside.findIndex((row) => sectionNamed(HEADING.exec(row)?.[1] ?? "") === section);
  const next = inside.findIndex((row, index) => heading >= 0 && index > heading && HEADING.test(row));
  const at = inside.slice(0, next < 0 ? undefined : next).findLastIndex((row) => row.trim() !== "") + 1;
  const opening = heading < 0 ? ["", `### ${capitalize(section)}`, ""] : [];
  inside.splice(at, 0, ...[...opening, ...items].map((row) => row + eol));
}

/** `removed` are the numbers of lines inside the block. */
export function editBlock(path: string, text: string, added: NewLine[], removed: number[]): string {
  if (added.length + removed.length === 0) return text;
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const whole = findBlock(path, text) ? text : withEmptyBlock(text, eol);
  const block = findBlock(path, whole);
  if (!block) throw new UserError(`${path} ends inside a code block or a comment; close that first`);
  const rows = rowsOf(whole);
  const inside = rows
    .slice(block.begin, block.end - 1)
    .filter((_, index) => !removed.includes(block.begin + index + 1));
  for (const section of HANDBOOK_SECTIONS) {
    const items = added.filter((line) => line.section === section).map((line) => `- ${line.text}`);
    if (items.length > 0) insert(inside, section, items, eol);
  }
  return [...rows.slice(0, block.begin), ...inside, ...rows.slice(block.end - 1)].join("");
}
