// Cutting a procedure in two, and joining two into one.
import type { ListItem } from "mdast";
import { type Change, remove, write } from "../../../vault-schema/change.ts";
import type { Draft, Guide, Skill } from "../../../vault-schema/contents.ts";
import { writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import { draftPath } from "../../../vault-schema/layout.ts";
import { heading, serialize } from "../../../vault-schema/markdown.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { endOf, type Note, parseNote, startOf } from "../../../vault-schema/note.ts";
import { cut, editNote, type Splice } from "../../../vault-schema/note-edit.ts";
import type { Role } from "../../../vault-schema/passages.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { newPassages } from "../duplicates.ts";
import {
  appendAll,
  asItem,
  cutItem,
  cutItems,
  itemMarkdown,
  itemsOf,
  sectionWith,
  stepItems,
  textAt,
} from "./sections.ts";
import { SCRIPT_FILE } from "./skill-text.ts";

const STEP_NUMBER = /(?<=\bstep )\d+/gi;

/** What mining derived from the steps is wrong once they change. */
function derivedParts(guide: Draft | Skill, note: Note): { splices: Splice[]; changes: Change[] } {
  if (guide.origin !== "mined") return { splices: [], changes: [] };
  return {
    splices: (["effects", "script"] as const).flatMap((role) => sectionWith(note, role) ?? []).map(cut),
    changes: guide.kind === "skill" ? [remove(`${guide.folder}/${SCRIPT_FILE}`)] : [],
  };
}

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
export function splitGuide(guide: Draft | Skill, { at, name, description, now }: Split): Change[] {
  const note = parseNote(guide.path, guide.text);
  const steps = stepItems(note);
  if (steps.length < 2) throw new UserError(`${guide.name} has no list of two or more steps to split`);
  if (!(at >= 2 && at <= steps.length)) {
    throw new UserError(`${guide.name} has ${steps.length} steps, so --at takes 2 to ${steps.length}`, 2);
  }
  const later = steps.slice(at - 1);
  const asked = sectionWith(note, "questions");
  const questions = itemsOf(asked).filter((item) => Number(textAt(note, item).match(STEP_NUMBER)?.[0]) >= at);
  const renumbered = (item: ListItem): string =>
    itemMarkdown(note, item).replace(STEP_NUMBER, (number) => String(Number(number) - at + 1));
  const title = name.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
  const frontMatter = writeFrontMatter({
    name,
    description: description ?? `${title}. Use after ${guide.name}.`,
    category: guide.category,
    occurrences: guide.occurrences,
    project: projectField(guide.projects),
    generated_at: timestamp(now),
    status: "draft",
    requires: guide.requires,
    platforms: guide.platforms,
    hold: `you split it from ${guide.name}`,
  });
  const body = [
    serialize([heading(1, title)]).trim(),
    sectionText(note, "prerequisites"),
    listed("Procedure", later.map(renumbered), (index) => `${index + 1}. `),
    sectionText(note, "pitfalls"),
    sectionText(note, "verification"),
    listed("Open questions", questions.map(renumbered), () => "- "),
  ];
  const derived = derivedParts(guide, note);
  const verification = sectionWith(note, "verification");
  const first = editNote(note, {}, [
    ...later.map((step) => cutItem(note, step)),
    ...(verification ? [cut(verification)] : []),
    ...(asked && questions.length > 0 ? cutItems(note, asked, questions) : []),
    ...derived.splices,
  ]);
  const second = `${frontMatter}\n${body.filter(Boolean).join("\n\n")}\n`;
  return [write(guide.path, first), write(draftPath(name), second), ...derived.changes];
}

/** Two steps are one if they quote the same commands or, quoting none, say the same. */
function stepKey(note: Note, step: ListItem): string {
  const [line = ""] = itemMarkdown(note, step).split(/\n\s*- /);
  return (line.match(/`[^`]+`/g)?.join(" ") ?? line.toLowerCase()).replace(/<[^<>]*>/g, "<>");
}

/** Each step that `note` lacks goes after the last step that the two share or, before any is shared, in front of it. */
function joinSteps(source: Note, note: Note): Splice[] {
  const steps = stepItems(note);
  const keys = steps.map((step) => stepKey(note, step));
  const theirs = stepItems(source).map((step) => ({ step, shared: keys.indexOf(stepKey(source, step)) }));
  const gaps: string[][] = [[], ...steps.map(() => [])];
  let gap = theirs.find(({ shared }) => shared >= 0)?.shared ?? steps.length;
  for (const { step, shared } of theirs) {
    if (shared >= 0) gap = shared + 1;
    else gaps[gap]?.push(itemMarkdown(source, step));
  }
  if (gaps.flat().length === 0) return [];
  let number = 0;
  const numbered = (items: string[] = []): string[] => items.map((item) => asItem(`${++number}. `, item));
  return steps.map((step, index) => ({
    start: startOf(step),
    end: endOf(step),
    text: numbered([...((index === 0 && gaps[0]) || []), itemMarkdown(note, step), ...(gaps[index + 1] ?? [])]).join(
      "\n",
    ),
  }));
}

/** The target's text with all that `source` adds. Unlike the curator's merge, it keeps the steps of both. */
export function joinGuides(source: Guide, target: Draft | Skill): { text: string; changes: Change[] } {
  const [theirs, note] = [parseNote(source.path, source.text), parseNote(target.path, target.text)];
  const hasSteps = stepItems(note).length > 0;
  const steps = hasSteps ? joinSteps(theirs, note) : [];
  const stepTexts = stepItems(theirs).map((step) => itemMarkdown(theirs, step));
  const rest = newPassages(source, target).filter(
    ({ role, markdown }) => role !== "script" && !(hasSteps && stepTexts.includes(markdown)),
  );
  const derived = steps.length > 0 ? derivedParts(target, note) : { splices: [], changes: [] };
  return {
    text: editNote(note, {}, [...steps, ...appendAll(note, rest), ...derived.splices]),
    changes: derived.changes,
  };
}
