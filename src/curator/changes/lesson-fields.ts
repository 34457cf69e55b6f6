// A draft has its fields at the top of its front matter, and a skill has most of them under `metadata`.
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import type { Fields } from "../../../vault-schema/front-matter.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { SPEC_KEYS } from "../../../vault-schema/skill-spec.ts";

/** The text with these fields set, each where it belongs. An empty value removes the field. */
export function withFields(lesson: Draft | Skill, values: Record<string, string>): string {
  const note = parseNote(lesson.path, lesson.text);
  const entries = Object.entries(values).map(([key, value]): [string, string | undefined] => [key, value || undefined]);
  if (lesson.kind === "draft") {
    const fields: Fields = Object.fromEntries(entries);
    // An id that is not written down comes from the name and the projects.
    if ("project" in values) {
      Object.assign(fields, {
        project: projectField(values.project?.split(/, */).filter(Boolean) ?? []),
        id: lesson.id,
      });
    }
    return editNote(note, fields);
  }
  const inner = entries.filter(([key]) => !SPEC_KEYS.includes(key));
  return editNote(note, {
    ...Object.fromEntries(entries.filter(([key]) => SPEC_KEYS.includes(key))),
    ...(inner.length > 0 && { metadata: { ...lesson.metadata, ...Object.fromEntries(inner) } }),
  });
}
