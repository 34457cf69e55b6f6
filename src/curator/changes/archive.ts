import { type Change, type Commit, move, remove, write } from "../../../vault-schema/change.ts";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import type { ArchiveCause } from "../../../vault-schema/draft-fields.ts";
import { type Fields, writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import {
  archivedDraftPath,
  archivedSkillFolder,
  attachmentsFolder,
  draftPath,
  SKILL_FILE,
  skillFolder,
  WHY_ARCHIVED_FILE,
} from "../../../vault-schema/layout.ts";
import { heading, paragraph, serialize } from "../../../vault-schema/markdown.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import { withCodeSpans } from "../../text/series.ts";
import type { Places } from "../places.ts";
import { decisionCommit, type Grounds } from "./decision.ts";

export function archiveFields(cause: ArchiveCause, { by, reason, now }: Grounds): Fields {
  return { archived_as: cause, archived_by: by, archived_at: timestamp(now), archived_reason: reason };
}

/** Moves a draft with its files, and sets fields of it on the way. */
export function moveDraft(draft: Draft, to: string, fields: Fields = {}): Change[] {
  const [from, folder] = [attachmentsFolder(draft.path), attachmentsFolder(to)];
  const files = draft.files.length > 0 && from !== folder ? [move(from, folder)] : [];
  return [remove(draft.path), write(to, editNote(parseNote(draft.path, draft.text), fields)), ...files];
}

export function archiveDraft(draft: Draft, cause: ArchiveCause, grounds: Grounds, places: Places): Change[] {
  const fields = { ...(cause === "rejected" && { status: "rejected" }), ...archiveFields(cause, grounds) };
  return moveDraft(draft, archivedDraftPath(places("archive", draft.name)), fields);
}

/** What a draft's front matter needs on leaving the archive. Its age starts again. */
export function revivalFields(draft: Draft, now: number): Fields {
  return {
    ...(draft.status !== "draft" && { status: "draft" }),
    updated_at: timestamp(now),
    archived_as: undefined,
    archived_by: undefined,
    archived_at: undefined,
    archived_reason: undefined,
  };
}

export function reviveDraft(draft: Draft, now: number, places: Places, fields: Fields = {}): Change[] {
  const name = places("drafts", draft.name);
  const renamed = name !== draft.name && { name, id: draft.id };
  return moveDraft(draft, draftPath(name), { ...renamed, ...revivalFields(draft, now), ...fields });
}

/** Whatever made the curator archive a draft still holds, so one that a person wants back waits for them. */
export const RESTORED: Fields = { hold: "you restored it" };

export function whyArchived(name: string, folder: string, cause: ArchiveCause, grounds: Grounds): Change {
  const body = serialize([heading(1, `Why ${name} was archived`), paragraph(...withCodeSpans(grounds.reason))]);
  return write(`${folder}/${WHY_ARCHIVED_FILE}`, `${writeFrontMatter(archiveFields(cause, grounds))}\n${body}`);
}

export function archiveSkill(skill: Skill, cause: ArchiveCause, grounds: Grounds, places: Places): Change[] {
  const folder = archivedSkillFolder(places("archive", skill.name));
  return [move(skill.folder, folder), whyArchived(skill.name, folder, cause, grounds)];
}

export function archiveLesson(lesson: Draft | Skill, cause: ArchiveCause, grounds: Grounds, places: Places): Change[] {
  return lesson.kind === "draft"
    ? archiveDraft(lesson, cause, grounds, places)
    : archiveSkill(lesson, cause, grounds, places);
}

/** Archiving as a decision of its own. */
export function archiveCommit(lesson: Draft | Skill, cause: ArchiveCause, grounds: Grounds, places: Places): Commit {
  return decisionCommit("archive", lesson, grounds, archiveLesson(lesson, cause, grounds, places));
}

/** Moves a skill's folder into `skills/`, from there or from the archive, and has its `name` follow. */
export function placeSkill(skill: Skill, name: string): Change[] {
  const [folder, note] = [skillFolder(name), parseNote(skill.path, skill.text)];
  return [
    ...(folder === skill.folder ? [] : [move(skill.folder, folder)]),
    ...(note.data.name === name ? [] : [write(`${folder}/${SKILL_FILE}`, editNote(note, { name }))]),
    remove(`${folder}/${WHY_ARCHIVED_FILE}`),
  ];
}

/** The name that a skill gives itself. In the archive its folder may carry a number as well. */
export function statedName(skill: Skill): string {
  return slugify(String(parseNote(skill.path, skill.text).data.name)) || skill.name;
}

/** A draft that comes back by a reversal must not carry the decision that was reversed. */
export function undecided(path: string, text: string): string {
  const note = parseNote(path, text);
  return /^(approved|rejected)$/i.test(String(note.data.status).trim()) ? editNote(note, { status: "draft" }) : text;
}
