import { type Change, write } from "../../../vault-schema/change.ts";
import type { Contents, Draft, Skill } from "../../../vault-schema/contents.ts";
import { reseal } from "../../../vault-schema/draft.ts";
import { draftPath } from "../../../vault-schema/layout.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { moveDraft, placeSkill } from "./archive.ts";
import { sectionWith } from "./sections.ts";

/** Notes that name `renamed` under See also, or that revise it, follow it. */
function follow(other: Draft | Skill, renamed: Draft | Skill, name: string): Change[] {
  const isRevising = other.kind === "draft" && renamed.kind === "skill" && other.revises === renamed.name;
  if (other === renamed || !(isRevising || other.text.includes(`\`${renamed.name}\``))) return [];
  const note = parseNote(other.path, other.text);
  const { start = 0, end = 0 } = sectionWith(note, "related") ?? {};
  const related = note.source.slice(start, end).replaceAll(`\`${renamed.name}\``, `\`${name}\``);
  const text = editNote(note, isRevising ? { revises: name } : {}, [{ start, end, text: related }]);
  return text === other.text ? [] : [write(other.path, reseal(other.path, other.text, text))];
}

export function renameLesson(lesson: Draft | Skill, name: string, { drafts, skills }: Contents): Change[] {
  return [
    ...(lesson.kind === "draft"
      ? moveDraft(lesson, draftPath(name), { name, id: lesson.id })
      : placeSkill(lesson, name)),
    ...[...drafts, ...skills].flatMap((other) => follow(other, lesson, name)),
  ];
}
