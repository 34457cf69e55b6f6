// The text that lost a conflict is kept where the person would look for it.
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import {
  archivedDraftPath,
  archivedSkillFolder,
  draftPath,
  SKILL_FILE,
  WHY_ARCHIVED_FILE,
} from "../../../vault-schema/layout.ts";
import { MAX_NAME_LENGTH, slugify } from "../../../vault-schema/names.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { archiveFields, whyArchived } from "../../curator/changes/archive.ts";
import { draftFromOutside, revisionOf } from "../../curator/changes/revision.ts";
import type { Write } from "../../vault/revisions.ts";
import { fileOf, isSameFile } from "../../vault/trees.ts";
import { type Item, ownFiles, type ReadItem } from "./item.ts";

const SUFFIX = "-conflict";

function skillInArchive(loser: Item, skill: Skill, now: number): Item {
  const folder = archivedSkillFolder(skill.name);
  const grounds = { by: "person", reason: "it was changed on one machine, and taken back on another", now } as const;
  const { content } = whyArchived(skill.name, folder, "retired", grounds) as Write;
  const files = new Map(loser.files).set(WHY_ARCHIVED_FILE, fileOf(String(content)));
  return { path: `${folder}/${SKILL_FILE}`, note: loser.note, files };
}

/** Beside a live winner it is a held draft, which `review` shows. Beside an archived one it is archived. */
export function setAside(loser: ReadItem, winner: Item, standing: Draft | Skill, now: number): Item {
  const { lesson } = loser;
  const isRevision = standing.kind === "skill" && !standing.archived;
  if (lesson.kind === "skill" && !isRevision) return skillInArchive(loser, lesson, now);
  const name = slugify(standing.name, MAX_NAME_LENGTH - SUFFIX.length) + SUFFIX;
  const outside = {
    path: lesson.path,
    text: lesson.text,
    origin: lesson.origin === "imported" ? "imported" : "person",
    now,
  } as const;
  const why = `it is another machine's text for ${standing.name}`;
  // An id of its own, or scans and later merges would take it for the winner.
  const fields = { name, id: shortHash(loser.note.blob) };
  if (isRevision) {
    const files = new Map([...ownFiles(loser)].filter(([path, file]) => !isSameFile(file, winner.files.get(path))));
    return { path: draftPath(name), note: fileOf(revisionOf(standing, outside, why, fields)), files };
  }
  const kept = lesson.kind === "draft" ? { revises: lesson.revises, removes: lesson.removes } : {};
  const place = standing.archived ? archiveFields("parked", { by: "person", reason: why, now }) : { hold: why };
  const note = fileOf(draftFromOutside(outside, { ...fields, ...kept, ...place }));
  return { path: (standing.archived ? archivedDraftPath : draftPath)(name), note, files: loser.files };
}
