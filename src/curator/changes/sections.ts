// Adds to a note's sections and takes from them, by offsets.
import type { ListItem } from "mdast";
import type { Note, Section } from "../../../vault-schema/note.ts";
import { cut, insertion, type Splice } from "../../../vault-schema/note-edit.ts";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";
import { type Passage, type Role, roleOf } from "../../../vault-schema/passages.ts";

export type Addition = Pick<Passage, "role" | "section" | "markdown">;

/** A new section goes before the first of these. */
const CLOSING: Role[] = ["verification", "questions", "related", "script", "evidence"];
const LISTED: Role[] = ["pitfalls", "questions", "related"];

export function sectionWith(note: Note, role: Role, title = ""): Section | undefined {
  return note.sections.find((section) => (role === "other" ? section.title === title : roleOf(section.title) === role));
}

/** A revision with only the sections that its skill lacks. The others are their author's, whatever they are called. */
export function withoutSectionsOf(skill: Note, revision: Note): Note {
  // A Script section with no code only points at the file that promotion made of it.
  const isPointer = ({ title, blocks }: Section): boolean =>
    roleOf(title) === "script" && !blocks.some(({ type }) => type === "code");
  const titles = skill.sections.flatMap((section) => (isPointer(section) ? [] : section.title));
  const sections = revision.sections.filter(({ title }) => {
    const at = titles.indexOf(title);
    if (at >= 0) titles.splice(at, 1);
    return at < 0;
  });
  return { ...revision, sections };
}

export function itemsOf(section: Pick<Section, "blocks"> | undefined): ListItem[] {
  return section?.blocks.flatMap((block) => (block.type === "list" ? block.children : [])) ?? [];
}

/** The procedure's list items or, in a note with no such section, those of its first numbered list. */
export function stepItems(note: Note): ListItem[] {
  const numbered = note.blocks.filter((block) => block.type === "list" && block.ordered).slice(0, 1);
  return itemsOf(sectionWith(note, "procedure") ?? { blocks: numbered });
}

export function itemSource(note: Note, node: ListItem): string {
  return note.source.slice(startOf(node), endOf(node));
}

export function asItem(marker: string, markdown: string): string {
  return marker + markdown.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
}

function asBlocks(additions: Addition[], isListed: boolean, marker: string): string {
  return additions
    .map(({ markdown }) => (isListed ? asItem(marker, markdown) : markdown))
    .join(isListed ? "\n" : "\n\n");
}

function append(note: Note, first: Addition, additions: Addition[]): Splice {
  const isListed = LISTED.includes(first.role);
  const last = sectionWith(note, first.role, first.section)?.blocks.at(-1);
  if (last) {
    const marker = last.type === "list" && isListed && /^\S+ /.exec(note.source.slice(startOf(last)))?.[0];
    return insertion(endOf(last), `${marker ? "\n" : "\n\n"}${asBlocks(additions, isListed, marker || "- ")}`);
  }
  const title = first.section === "" || first.role === "evidence" ? "Notes" : first.section;
  const text = `## ${title}\n\n${asBlocks(additions, isListed, "- ")}\n`;
  const next = note.sections.find((section) => CLOSING.includes(roleOf(section.title)));
  if (next) return insertion(next.start, `${text}\n`);
  return insertion(note.source.length, `${note.source.endsWith("\n") ? "" : "\n"}\n${text}`);
}

/** Puts each at the end of its section, which is made if the note lacks it. */
export function appendAll(note: Note, additions: Addition[]): Splice[] {
  return additions.flatMap((first, index) => {
    const alike = (other: Addition): boolean => other.section === first.section;
    return additions.findIndex(alike) === index ? [append(note, first, additions.filter(alike))] : [];
  });
}

/** A list item with the line end after it. */
export function cutItem(note: Note, item: ListItem): Splice {
  return { start: startOf(item), end: endOf(item) + Number(note.source[endOf(item)] === "\n"), text: "" };
}

/** Takes items out of a section, and the section too if that leaves it empty. */
export function cutItems(note: Note, section: Section, items: ListItem[]): Splice[] {
  const isEmptied = section.blocks.every(
    (block) => block.type === "list" && block.children.every((item) => items.includes(item)),
  );
  return isEmptied ? [cut(section)] : items.map((item) => cutItem(note, item));
}

/** Cutting a note's last section leaves the blank line that stood before it. */
export function withoutBlankEnd(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed + (/\r?\n/.exec(text.slice(trimmed.length))?.[0] ?? "");
}
