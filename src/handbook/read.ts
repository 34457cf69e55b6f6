// A project's handbook as lines. It reads the passages of a skill, so it loads no parser.
import type { Contents, Draft, Lesson, Skill } from "../../vault-schema/contents.ts";
import { HANDBOOK_SECTIONS, type HandbookSection } from "../../vault-schema/finding.ts";
import { withRole } from "../../vault-schema/passages.ts";

/** Of a handbook's list items, markers included. Every session pays for them, at about 500 tokens. */
export const MOST_CHARACTERS = 2000;
/** The `category` that marks a handbook, whatever its name. */
export const HANDBOOK_CATEGORY = "handbook";

export interface HandbookLine {
  section: HandbookSection;
  /** Markdown, with no list marker. */
  text: string;
  /** Where it stands in SKILL.md, from 1. */
  fileLine: number;
  /** The archived draft that holds its evidence. A line that a person typed or edited has none. */
  note?: Draft;
}

export interface Handbook {
  skill: Skill;
  /** None for the lines that apply in every project. */
  project: string | undefined;
  lines: HandbookLine[];
}

const NAME = /^(?:(.+)-)?handbook$/;
const MARKER = /^\s*(?:[-*+]|\d+[.)])(?:\s+|$)/;

export function sectionNamed(title: string): HandbookSection | undefined {
  return HANDBOOK_SECTIONS.find((section) => section === title.replace(/:$/, "").toLowerCase());
}

/** One that a person wrote has no category, and is known by its name and headings. */
export function isHandbook(lesson: Lesson): boolean {
  if (!("folder" in lesson) || lesson.origin === "imported") return false;
  if (lesson.category !== undefined) return lesson.category === HANDBOOK_CATEGORY;
  return NAME.test(lesson.name) && lesson.passages.some(({ section }) => sectionNamed(section));
}

export function projectOfHandbook({ name, projects }: Lesson): string | undefined {
  return projects[0] ?? NAME.exec(name)?.[1];
}

/** An editor that wraps a long line has not changed it. */
export function unwrapped(markdown: string): string {
  return markdown.replace(/\s*\n\s*/g, " ").trim();
}

/** The line that a draft proposes, or that a note stands for. */
export function lineOf(draft: Draft): string | undefined {
  const [passage] = draft.handbook ? withRole(draft, "line") : [];
  return (passage && unwrapped(passage.markdown)) || undefined;
}

/** What a line takes of `MOST_CHARACTERS`, with its marker and line end. */
export function sizeOf(text: string): number {
  return `- ${text}\n`.length;
}

/** The drafts that were added to a handbook, whether or not their lines still stand there. */
export function notesIn({ archive }: Pick<Contents, "archive">): Draft[] {
  return archive.filter((lesson): lesson is Draft => lesson.kind === "draft" && lesson.archived?.cause === "handbook");
}

/** The list items of a handbook. Those under a heading of a person's own count as rules. */
export function itemsIn({ text, passages }: Lesson): HandbookLine[] {
  const rows = text.split(/\r\n?|\n/);
  const fences = rows.flatMap((row, index) => (row.trim() === "---" ? index : []));
  let next = (fences[1] ?? -1) + 1;
  return passages.flatMap(({ section, markdown }) => {
    const first = markdown.split("\n", 1)[0]?.trim();
    const at = rows.findIndex(
      (row, index) => index >= next && [row.trim(), row.replace(MARKER, "").trim()].includes(first ?? ""),
    );
    if (!first || at < 0) return [];
    next = at + markdown.split("\n").length;
    if (rows[at]?.trim() === first) return [];
    return { section: sectionNamed(section) ?? "rules", text: unwrapped(markdown), fileLine: at + 1 };
  });
}

export function handbooksIn(contents: Contents): Handbook[] {
  const notes = notesIn(contents);
  return contents.skills.filter(isHandbook).map((skill) => {
    const project = projectOfHandbook(skill);
    const own = new Map(notes.filter(({ projects }) => projects[0] === project).map((note) => [lineOf(note), note]));
    const lines = itemsIn(skill).map((line) => {
      const note = own.get(line.text);
      return note ? { ...line, note } : line;
    });
    return { skill, project, lines };
  });
}
