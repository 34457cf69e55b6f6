// A handbook's SKILL.md, changed an item at a time and by offsets, so that a person's formatting survives.

import type { ListItem } from "mdast";
import { HANDBOOK_SECTIONS, type HandbookSection } from "../../vault-schema/finding.ts";
import { writeFrontMatter } from "../../vault-schema/front-matter.ts";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { heading, serialize } from "../../vault-schema/markdown.ts";
import { type Note, parseNote, type Section } from "../../vault-schema/note.ts";
import { cut, editNote, insertion, type Splice } from "../../vault-schema/note-edit.ts";
import { endOf, startOf } from "../../vault-schema/offsets.ts";
import { markdownOf } from "../../vault-schema/passages.ts";
import { HANDBOOK_CATEGORY, type HandbookLine, lineText, sectionNamed } from "./read.ts";
import { sectionTitle } from "./wording.ts";

export type Line = Pick<HandbookLine, "section" | "text">;

interface Item extends Line {
  node: ListItem;
  /** None for an item above the first heading. */
  under: Section | undefined;
}

export function emptyHandbook(name: string, project: string | undefined): string {
  const where = project ?? "any project";
  const frontMatter = writeFrontMatter({
    name,
    description: `How to build, test and run things in ${where}, and the traps to avoid. Use before running its tools.`,
    metadata: { status: "active", category: HANDBOOK_CATEGORY, ...(project && { project }) },
  });
  return `${frontMatter}\n${serialize([heading(1, `Working in ${where}`)])}`;
}

function itemsOf(note: Note): Item[] {
  return note.blocks.flatMap((block) => {
    const under = note.sections.find(({ blocks }) => blocks.includes(block));
    const section = sectionNamed(under?.title ?? "") ?? "rules";
    const nodes = block.type === "list" ? block.children : [];
    return nodes.map((node) => ({ section, text: lineText(markdownOf(note, node)), node, under }));
  });
}

export function linesOf(handbook: string): Line[] {
  return itemsOf(parseNote(SKILL_FILE, handbook)).map(({ section, text }) => ({ section, text }));
}

function rowStart({ source }: Note, node: ListItem): number {
  return source.lastIndexOf("\n", startOf(node)) + 1;
}

/** The line with the indent and the marker that its neighbour has. */
function besides(note: Note, { node }: Item, text: string): string {
  const [marker = "- "] = /^\s*(?:[-*+]|\d+[.)])[ \t]+/.exec(note.source.slice(rowStart(note, node))) ?? [];
  return marker + text;
}

function newSection(note: Note, { section, text }: Line): Splice {
  const rank = (name: HandbookSection | undefined): number => (name ? HANDBOOK_SECTIONS.indexOf(name) : -1);
  const written = `## ${sectionTitle(section)}\n\n- ${text}\n`;
  const next = note.sections.find(({ title }) => rank(sectionNamed(title)) > rank(section));
  if (next) return insertion(next.start, `${written}\n`);
  return { start: note.source.trimEnd().length, end: note.source.length, text: `\n\n${written}` };
}

function placed(note: Note, line: Line, goesBefore: (text: string) => boolean): Splice {
  const section = note.sections.find(({ title }) => sectionNamed(title) === line.section);
  if (!section) return newSection(note, line);
  const items = itemsOf(note).filter(({ under }) => under === section);
  const [next, last] = [items.find(({ text }) => goesBefore(text)), items.at(-1)];
  if (next) return insertion(rowStart(note, next.node), `${besides(note, next, line.text)}\n`);
  if (last) return insertion(endOf(last.node), `\n${besides(note, last, line.text)}`);
  return insertion(note.source.slice(0, section.end).trimEnd().length, `\n\n- ${line.text}`);
}

/** Puts the line before the first item of its section that `goesBefore` picks, or else last. It is never there twice. */
export function withLine(handbook: string, line: Line, goesBefore = (_text: string): boolean => false): string {
  const note = parseNote(SKILL_FILE, handbook);
  if (itemsOf(note).some(({ text }) => text === line.text)) return handbook;
  return editNote(note, {}, [placed(note, line, goesBefore)]);
}

function removal(note: Note, { node, under }: Item): Splice {
  const [only, ...more] = under?.blocks ?? [];
  const isAlone = under && only?.type === "list" && only.children.length === 1 && more.length === 0;
  if (!isAlone) return cut({ start: rowStart(note, node), end: Math.min(endOf(node) + 1, note.source.length) });
  const isLast = under.end === note.source.length;
  return isLast
    ? { start: note.source.slice(0, under.start).trimEnd().length, end: under.end, text: "\n" }
    : cut(under);
}

/** A section that this leaves empty goes too. */
export function withoutLine(handbook: string, text: string): string {
  const note = parseNote(SKILL_FILE, handbook);
  const item = itemsOf(note).find((one) => one.text === text);
  return item ? withoutLine(editNote(note, {}, [removal(note, item)]), text) : handbook;
}

/** All that it says beside its lines and their sections' headings. */
export function withoutLines(handbook: string): string {
  return linesOf(handbook).reduce((left, { text }) => withoutLine(left, text), handbook);
}
