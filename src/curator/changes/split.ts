// Cuts a procedure in two.
import type { ListItem } from "mdast";
import { type Change, write } from "../../../vault-schema/change.ts";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import { draftPath } from "../../../vault-schema/layout.ts";
import { heading, serialize } from "../../../vault-schema/markdown.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { cut, editNote } from "../../../vault-schema/note-edit.ts";
import { markdownOf, type Role } from "../../../vault-schema/passages.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { capitalize } from "../../text/wording.ts";
import { asProvisional, derivedCuts } from "./derived.ts";
import { asItem, cutItem, cutItems, itemSource, itemsOf, sectionWith, stepItems, withoutBlankEnd } from "./sections.ts";
import { renumberMentions, STEP_NUMBERS } from "./step-numbers.ts";

export interface Split {
  /** The first step of the new draft, from 1. */
  at: number;
  name: string;
  description: string | undefined;
  now: number;
}

function sectionText(note: Note, role: Role): string {
  const { start = 0, end = 0 } = sectionWith(note, role) ?? {};
  return note.source.slice(start, end).trim();
}

function listed(title: string, items: string[], marker: (index: number) => string): string {
  return items.length > 0 ? `## ${title}\n\n${items.map((item, index) => asItem(marker(index), item)).join("\n")}` : "";
}

/** The later steps become a draft, with the verification and their own questions. Both parts keep the pitfalls. */
export function splitLesson(lesson: Draft | Skill, { at, name, description, now }: Split): Change[] {
  const note = parseNote(lesson.path, lesson.text);
  const steps = stepItems(note);
  if (steps.length < 2) throw new UserError(`${lesson.name} has no list of two or more steps to split`);
  if (!(at >= 2 && at <= steps.length)) {
    throw new UserError(`${lesson.name} has ${steps.length} steps, so --at takes 2 to ${steps.length}`, 2);
  }
  const later = steps.slice(at - 1);
  const asked = sectionWith(note, "questions");
  const questions = itemsOf(asked).filter(
    (item) => Number.parseInt(itemSource(note, item).match(STEP_NUMBERS)?.[0] ?? "", 10) >= at,
  );
  const renumbered = (item: ListItem): string => renumberMentions(markdownOf(note, item), (number) => number - at + 1);
  const title = capitalize(name.replaceAll("-", " "));
  const frontMatter = writeFrontMatter({
    name,
    description: description ?? `${title}. Use after ${lesson.name}.`,
    category: lesson.category,
    occurrences: lesson.occurrences,
    project: projectField(lesson.projects),
    generated_at: timestamp(now),
    status: "draft",
    requires: lesson.requires,
    platforms: lesson.platforms,
    hold: `you split it from ${lesson.name}`,
  });
  const body = [
    serialize([heading(1, title)]).trim(),
    sectionText(note, "prerequisites"),
    listed("Procedure", later.map(renumbered), (index) => `${index + 1}. `),
    sectionText(note, "pitfalls"),
    sectionText(note, "verification"),
    listed("Open questions", questions.map(renumbered), () => "- "),
  ];
  const derived = derivedCuts(lesson, note);
  const verification = sectionWith(note, "verification");
  const first = editNote(note, {}, [
    ...later.map((step) => cutItem(note, step)),
    ...(verification ? [cut(verification)] : []),
    ...(asked && questions.length > 0 ? cutItems(note, asked, questions) : []),
    ...derived.splices,
  ]);
  const second = `${frontMatter}\n${body.filter(Boolean).join("\n\n")}\n`;
  return [
    write(lesson.path, asProvisional(lesson, withoutBlankEnd(first))),
    write(draftPath(name), second),
    ...derived.changes,
  ];
}
