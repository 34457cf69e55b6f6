// A skill as a draft again: the reverse of a promotion.
import { type Change, move, remove, write } from "../../../vault-schema/change.ts";
import type { Skill } from "../../../vault-schema/contents.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import type { Fields } from "../../../vault-schema/front-matter.ts";
import { attachmentsFolder, draftPath, EVIDENCE_FILE, SCRIPT_FILE } from "../../../vault-schema/layout.ts";
import { fence, serialize } from "../../../vault-schema/markdown.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, fieldSplices, spliced } from "../../../vault-schema/note-edit.ts";
import { SCRIPT_POINTER } from "./skill-text.ts";

/** The words of `note` under the front matter, and above the evidence, that the skill's draft had. */
export function draftTextOf(skill: Skill, note: Note, evidence: string | undefined, given: Fields): string {
  // A line that did not fit into its handbook stayed behind when the skill was made.
  const fields = { id: skill.id, handbook: undefined, project: projectField(skill.projects), ...given };
  if (evidence === undefined) return editNote(note, fields);
  const kept = parseNote(skill.path, evidence);
  const reset = { description: note.data.description, status: "draft", promoted_at: undefined, promoted_by: undefined };
  const frontMatter = spliced(
    { source: kept.source.slice(0, kept.bodyStart) },
    fieldSplices(kept, { ...fields, ...reset } as Fields),
  );
  const { start = 0, end = 0 } = readEvidence(kept) ?? {};
  const runs = kept.source.slice(start, end).replaceAll("](../../", "](../");
  return `${`${frontMatter}${note.source.slice(note.bodyStart).trimEnd()}\n\n${runs}`.trimEnd()}\n`;
}

/** What a skill's folder holds beside its note. */
export interface SkillExtras {
  evidence: string | undefined;
  script: string | undefined;
}

/** The draft's text, with the script back in its section, and the files that would come with it. */
export function asDraft(
  skill: Skill,
  { evidence, script }: SkillExtras,
  fields: Fields,
): { text: string; files: string[] } {
  const block =
    script !== undefined && skill.text.includes(SCRIPT_POINTER) && serialize([fence("sh", script.trimEnd())]);
  const source = block ? skill.text.replace(SCRIPT_POINTER, () => block.trimEnd()) : skill.text;
  return {
    text: draftTextOf(skill, parseNote(skill.path, source), evidence, fields),
    files: skill.files.filter((path) => !block || path !== `${skill.folder}/${SCRIPT_FILE}`),
  };
}

/** The draft bears no time, so two machines that demote a skill write the same one. */
export function demoteSkill(skill: Skill, belongings: SkillExtras, name: string, hold: string): Change[] {
  const { text, files } = asDraft(skill, belongings, { name, hold, queued_at: undefined });
  const own = [skill.path, `${skill.folder}/${EVIDENCE_FILE}`, ...skill.files.filter((path) => !files.includes(path))];
  return [
    ...own.map(remove),
    ...files.map((path) => move(path, attachmentsFolder(draftPath(name)) + path.slice(skill.folder.length))),
    write(draftPath(name), text),
  ];
}
