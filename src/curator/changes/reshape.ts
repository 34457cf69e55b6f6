// Cutting a procedure in two, and joining two into one.
import type { ListItem } from "mdast";
import { type Change, remove, write } from "../../../vault-schema/change.ts";
import type { Draft, Guide, Skill } from "../../../vault-schema/contents.ts";
import { writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import { draftPath } from "../../../vault-schema/layout.ts";
import { heading, serialize } from "../../../vault-schema/markdown.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { cut, editNote, type Splice } from "../../../vault-schema/note-edit.ts";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";
import type { Role } from "../../../vault-schema/passages.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { capitalize } from "../../text/wording.ts";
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
  withoutBlankEnd,
} from "./sections.ts";
import { SCRIPT_FILE } from "./skill-text.ts";

const STEP_NUMBERS = /(?<=\bsteps? )\d+(?:(?:, | and )\d+)*/gi;

/** Questions name the steps that they are about by number. */
function renumber(text: string, to: (number: number) => number | undefined): string {
  return text.replace(STEP_NUMBERS, (numbers) => numbers.replace(/\d+/g, (one) => String(to(Number(one)) ?? one)));
}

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
  const questions = itemsOf(asked).filter(
    (item) => Number.parseInt(textAt(note, item).match(STEP_NUMBERS)?.[0] ?? "", 10) >= at,
  );
  const renumbered = (item: ListItem): string => renumber(itemMarkdown(note, item), (number) => number - at + 1);
  const title = capitalize(name.replaceAll("-", " "));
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
  return [write(guide.path, withoutBlankEnd(first)), write(draftPath(name), second), ...derived.changes];
}

/** Two steps are one if they quote the same commands or, quoting none, say the same. */
function stepKey(note: Note, step: ListItem): string {
  const [line = ""] = itemMarkdown(note, step).split(/\n\s*- /);
  return (line.match(/`[^`]+`/g)?.join(" ") ?? line.toLowerCase()).replace(/<[^<>]*>/g, "<>");
}

/** Each of `theirs` that is new goes after the last step that the two share or, before any is shared, in front of it. */
function interleave(ours: string[], theirs: string[]): number[][] {
  const gaps: number[][] = [[], ...ours.map(() => [])];
  const shared = theirs.map((key) => ours.indexOf(key));
  let gap = shared.find((index) => index >= 0) ?? ours.length;
  for (const [own, index] of shared.entries()) {
    if (index >= 0) gap = index + 1;
    else gaps[gap]?.push(own);
  }
  return gaps;
}

interface Joined {
  splices: Splice[];
  /** The number that each of the source's steps has in the joined procedure. */
  numbers: (number | undefined)[];
}

function joinSteps(source: Note, note: Note): Joined {
  const [steps, added] = [stepItems(note), stepItems(source)];
  const [ours, theirs] = [steps.map((step) => stepKey(note, step)), added.map((step) => stepKey(source, step))];
  const gaps = interleave(ours, theirs);
  const [ownNumbers, newNumbers]: [number[], number[]] = [[], []];
  let count = 0;
  function take(gap: number[] = []): string[] {
    return gap.map((index) => {
      newNumbers[index] = ++count;
      return asItem(`${count}. `, itemMarkdown(source, added[index] as ListItem));
    });
  }
  const splices = steps.map((step, index): Splice => {
    const before = take(index === 0 ? gaps[0] : []);
    ownNumbers.push(++count);
    const items = [...before, asItem(`${count}. `, itemMarkdown(note, step)), ...take(gaps[index + 1])];
    return { start: startOf(step), end: endOf(step), text: items.join("\n") };
  });
  const questions = itemsOf(sectionWith(note, "questions")).map((item): Splice => {
    const text = renumber(textAt(note, item), (number) => ownNumbers[number - 1]);
    return { start: startOf(item), end: endOf(item), text };
  });
  return {
    splices: count > steps.length ? [...splices, ...questions] : [],
    numbers: theirs.map((key, index) => newNumbers[index] ?? ownNumbers[ours.indexOf(key)]),
  };
}

/** The target's text with all that `source` adds. Unlike the curator's merge, it keeps the steps of both. */
export function joinGuides(source: Guide, target: Draft | Skill): { text: string; changes: Change[] } {
  const [theirs, note] = [parseNote(source.path, source.text), parseNote(target.path, target.text)];
  const { splices, numbers } = joinSteps(theirs, note);
  const joined = stepItems(note).length > 0 ? stepItems(theirs).map((step) => itemMarkdown(theirs, step)) : [];
  const rest = newPassages(source, target)
    .filter(({ role, markdown }) => role !== "script" && !joined.includes(markdown))
    .map((passage) =>
      passage.role === "questions"
        ? { ...passage, markdown: renumber(passage.markdown, (number) => numbers[number - 1]) }
        : passage,
    );
  const derived = splices.length > 0 ? derivedParts(target, note) : { splices: [], changes: [] };
  const text = editNote(note, {}, [...splices, ...appendAll(note, rest), ...derived.splices]);
  return { text: withoutBlankEnd(text), changes: derived.changes };
}
