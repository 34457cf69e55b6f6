import { type Change, move, remove, write } from "../../../vault-schema/change.ts";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import type { ArchiveCause } from "../../../vault-schema/draft-fields.ts";
import { type Fields, writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import {
  archivedDraftPath,
  archivedSkillFolder,
  attachmentsFolder,
  draftPath,
  WHY_ARCHIVED_FILE,
} from "../../../vault-schema/layout.ts";
import { heading, paragraph, serialize } from "../../../vault-schema/markdown.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import type { Places } from "../places.ts";
import { type Grounds, reasonPhrases } from "./decision.ts";

function archiveFields(cause: ArchiveCause, { by, reason, now }: Grounds): Fields {
  return { archived_as: cause, archived_by: by, archived_at: timestamp(now), archived_reason: reason };
}

/** Moves a draft with its files, and sets fields of it on the way. */
export function moveDraft(draft: Draft, to: string, fields: Fields = {}): Change[] {
  const files = draft.files.length > 0 ? [move(attachmentsFolder(draft.path), attachmentsFolder(to))] : [];
  return [remove(draft.path), write(to, editNote(parseNote(draft.path, draft.text), fields)), ...files];
}

export function archiveDraft(draft: Draft, cause: ArchiveCause, grounds: Grounds, places: Places): Change[] {
  const fields = { ...(cause === "rejected" && { status: "rejected" }), ...archiveFields(cause, grounds) };
  return moveDraft(draft, archivedDraftPath(places("archive", draft.name)), fields);
}

/** Brings a draft back from the archive, with its age reset. */
export function reviveDraft(draft: Draft, now: number, places: Places, fields: Fields = {}): Change[] {
  const name = places("drafts", draft.name);
  return moveDraft(draft, draftPath(name), {
    ...(name !== draft.name && { name }),
    ...(draft.status !== "draft" && { status: "draft" }),
    updated_at: timestamp(now),
    archived_as: undefined,
    archived_by: undefined,
    archived_at: undefined,
    archived_reason: undefined,
    ...fields,
  });
}

export function archiveSkill(skill: Skill, cause: ArchiveCause, grounds: Grounds, places: Places): Change[] {
  const folder = archivedSkillFolder(places("archive", skill.name));
  const body = serialize([heading(1, `Why ${skill.name} was archived`), paragraph(...reasonPhrases(grounds.reason))]);
  const why = `${writeFrontMatter(archiveFields(cause, grounds))}\n${body}`;
  return [move(skill.folder, folder), write(`${folder}/${WHY_ARCHIVED_FILE}`, why)];
}
