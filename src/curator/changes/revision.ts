import type { Skill } from "../../../vault-schema/contents.ts";
import { draftFields, type Origin } from "../../../vault-schema/draft-fields.ts";
import { type Fields, writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { heading, paragraph, serialize } from "../../../vault-schema/markdown.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { fieldSplices, spliced } from "../../../vault-schema/note-edit.ts";
import { timestamp } from "../../../vault-schema/time.ts";

export interface Outside {
  /** Names the text in an error. */
  path: string;
  text: string;
  origin: Origin;
  now: number;
}

/** What a text may say of itself. Its status, confidence, id and the like are not its to give. */
const SELF_DESCRIBING = ["name", "description", "category", "project", "requires", "platforms"];

/** The text of a draft made from a SKILL.md or a draft that came from an agent, an import or a link. */
export function draftFromOutside({ path, text, origin, now }: Outside, fields: Fields = {}): string {
  const note = parseNote(path, text);
  const claimed = Object.keys(draftFields.shape).filter((key) => !SELF_DESCRIBING.includes(key));
  const discarded = Object.fromEntries(claimed.map((key) => [key, undefined]));
  return spliced(
    note,
    fieldSplices(note, { ...discarded, generated_at: timestamp(now), status: "draft", origin, ...fields }),
  );
}

/** The text of a draft that proposes `outside.text` for a live skill, and waits for a person because of `why`. */
export function revisionOf(skill: Skill, outside: Outside, why: string, fields: Fields = {}): string {
  return draftFromOutside(outside, {
    category: skill.category,
    project: projectField(skill.projects),
    revises: skill.name,
    hold: why,
    ...fields,
  });
}

/** The text of a draft that proposes to archive a live skill. */
export function retirementOf(
  skill: Skill,
  name: string,
  why: string,
  { origin, now }: Omit<Outside, "path" | "text">,
): string {
  const description = `Archive the skill ${skill.name}.`;
  const outcome = paragraph("Promoting this moves the skill to the archive. Dismissing it leaves the skill as it is.");
  const body = serialize([heading(1, `Archive ${skill.name}`), paragraph(why), outcome]);
  const text = `${writeFrontMatter({ name, description })}\n${body}`;
  const hold = `it would archive ${skill.name}`;
  return revisionOf(skill, { path: skill.path, text, origin, now }, hold, { removes: [SKILL_FILE] });
}
