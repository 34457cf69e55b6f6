import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { readEvidence } from "../../vault-schema/evidence.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { readPassages } from "../../vault-schema/passages.ts";
import { frontMatterLength, withoutAsides } from "./asides.ts";

/** A draft or skill as an agent may see it: no field has the person's comments or wiki links. */
export function agentsView<Lesson extends Draft | Skill>(lesson: Lesson): Lesson {
  const text = withoutAsides(lesson.text);
  if (text === lesson.text) return lesson;
  const note = parseNote(lesson.path, `---\n---${text.slice(frontMatterLength(text))}`);
  const passages = readPassages(note, lesson.kind === "draft" ? readEvidence(note) : undefined);
  return {
    ...lesson,
    text,
    passages,
    title: note.title ?? lesson.name,
    description: withoutAsides(lesson.description),
  };
}
