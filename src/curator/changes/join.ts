// Joins two procedures into one.
import type { ListItem } from "mdast";
import type { Change } from "../../../vault-schema/change.ts";
import type { Draft, Lesson, Skill } from "../../../vault-schema/contents.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, type Splice } from "../../../vault-schema/note-edit.ts";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";
import { markdownOf } from "../../../vault-schema/passages.ts";
import { newPassages } from "../duplicates.ts";
import { derivedCuts, NO_CUTS } from "./derived.ts";
import { appendAll, asItem, itemSource, itemsOf, sectionWith, stepItems, withoutBlankEnd } from "./sections.ts";
import { renumberMentions } from "./step-numbers.ts";

/** Two steps are one if they quote the same commands or, quoting none, say the same. */
function stepKey(note: Note, step: ListItem): string {
  const [line = ""] = markdownOf(note, step).split(/\n\s*- /);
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
      return asItem(`${count}. `, markdownOf(source, added[index] as ListItem));
    });
  }
  const splices = steps.map((step, index): Splice => {
    const before = take(index === 0 ? gaps[0] : []);
    ownNumbers.push(++count);
    const items = [...before, asItem(`${count}. `, markdownOf(note, step)), ...take(gaps[index + 1])];
    return { start: startOf(step), end: endOf(step), text: items.join("\n") };
  });
  const questions = itemsOf(sectionWith(note, "questions")).map((item): Splice => {
    const text = renumberMentions(itemSource(note, item), (number) => ownNumbers[number - 1]);
    return { start: startOf(item), end: endOf(item), text };
  });
  return {
    splices: count > steps.length ? [...splices, ...questions] : [],
    numbers: theirs.map((key, index) => newNumbers[index] ?? ownNumbers[ours.indexOf(key)]),
  };
}

/** The target's text with all that `source` adds. Unlike the curator's merge, it keeps the steps of both. */
export function joinLessons(
  source: Lesson,
  target: Draft | Skill,
): { text: string; changes: Change[]; hasNewSteps: boolean } {
  const [theirs, note] = [parseNote(source.path, source.text), parseNote(target.path, target.text)];
  const { splices, numbers } = joinSteps(theirs, note);
  const joined = stepItems(note).length > 0 ? stepItems(theirs).map((step) => markdownOf(theirs, step)) : [];
  const rest = newPassages(source, target)
    .filter(({ role, markdown }) => role !== "script" && !joined.includes(markdown))
    .map((passage) =>
      passage.role === "questions"
        ? { ...passage, markdown: renumberMentions(passage.markdown, (number) => numbers[number - 1]) }
        : passage,
    );
  const hasNewSteps = splices.length > 0 || rest.some(({ role }) => role === "procedure");
  const derived = hasNewSteps ? derivedCuts(target, note) : NO_CUTS;
  const text = editNote(note, {}, [...splices, ...appendAll(note, rest), ...derived.splices]);
  return { text: withoutBlankEnd(text), changes: derived.changes, hasNewSteps };
}
