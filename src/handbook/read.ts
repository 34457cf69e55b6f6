// A project's handbook as lines. It reads the passages of a skill, so it loads no parser.

import type { Contents, Draft, Lesson, Skill } from "../../vault-schema/contents.ts";
import { HANDBOOK_SECTIONS, type HandbookSection } from "../../vault-schema/finding.ts";
import { memoized } from "../../vault-schema/memo.ts";
import { MAX_NAME_LENGTH, slugify } from "../../vault-schema/names.ts";
import { withRole } from "../../vault-schema/passages.ts";
import { forAgents, withoutAsides } from "../text/asides.ts";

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

const LONGEST_PROJECT = MAX_NAME_LENGTH - "-handbook".length;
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

/** For a file that cannot be read, or lies in git's history. */
export function isHandbookPath(path: string): boolean {
  return /^(?:skills|archive)\/(?:[^/]+-)?handbook(?:-\d+)?\/SKILL\.md$/.test(path);
}

export function projectOfHandbook({ name, projects }: Lesson): string | undefined {
  return projects[0] ?? NAME.exec(name)?.[1];
}

const nameFor = memoized((project) => `${slugify(project, LONGEST_PROJECT) || "project"}-handbook`);

/** The name under which a project's handbook is made. */
export function handbookName(project: string | undefined): string {
  return project === undefined ? "handbook" : nameFor(project);
}

/** An item as agents are told it. An editor that wraps a long line has not changed it, and nor has a comment. */
export const lineText = memoized((markdown): string =>
  withoutAsides(markdown, (aside) => (aside.kind === "html" ? "" : forAgents(aside)))
    .replace(/\s*\n\s*/g, " ")
    .trim(),
);

/** The line that a draft proposes, or that a note stands for. */
export function lineOf(draft: Draft): string | undefined {
  const [passage] = draft.handbook ? withRole(draft, "line") : [];
  return (passage && lineText(passage.markdown)) || undefined;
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
  const visible = lineText(text);
  let next = (fences[1] ?? -1) + 1;
  return passages.flatMap(({ section, markdown }) => {
    const first = markdown.split("\n", 1)[0]?.trim();
    const at = rows.findIndex(
      (row, index) => index >= next && [row.trim(), row.replace(MARKER, "").trim()].includes(first ?? ""),
    );
    if (!first || at < 0) return [];
    next = at + markdown.split("\n").length;
    // A comment that opens in the line may close in a later one.
    const line = [markdown, markdown.replace(/(?:%%|<!--).*/s, "")].map(lineText).find((one) => visible.includes(one));
    if (rows[at]?.trim() === first || !line) return [];
    return { section: sectionNamed(section) ?? "rules", text: line, fileLine: at + 1 };
  });
}

/** The curator's rules ask for every draft anew. Callers share a result, so none may change it. */
function onceForContents<T>(work: (contents: Contents) => T): (contents: Contents) => T {
  const results = new WeakMap<Contents, T>();
  return (contents) => {
    if (!results.has(contents)) results.set(contents, work(contents));
    return results.get(contents) as T;
  };
}

export const handbooksIn = onceForContents((contents): Handbook[] => {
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
});

/** The notes whose lines stand in a handbook. They lie in `archive/`, and are not archived things. */
export const liveNotes = onceForContents((contents): Draft[] => {
  const notes = notesIn(contents);
  const handbooks = notes.length > 0 ? handbooksIn(contents) : [];
  return notes.filter((note) => {
    const line = lineOf(note);
    return handbooks.some(
      ({ project, lines }) => project === note.projects[0] && lines.some(({ text }) => text === line),
    );
  });
});

/** The notes whose lines a person has edited or deleted. */
export function removedNotes(contents: Contents): Draft[] {
  const live = liveNotes(contents);
  return notesIn(contents).filter((note) => !live.includes(note));
}

/** What is in the archive and out of use. A note whose line is gone says so, in place of why it was added. */
export function outOfUse(contents: Contents): (Draft | Skill)[] {
  const live: Lesson[] = liveNotes(contents);
  const reason = "you edited or removed its line";
  return contents.archive.flatMap((lesson) => {
    if (lesson.archived?.cause !== "handbook") return lesson;
    return live.includes(lesson) ? [] : { ...lesson, archived: { ...lesson.archived, by: "person" as const, reason } };
  });
}
