// The draft in which an agent's change lands. A live skill is never changed: it gets a draft that revises it.
import { type Change, type Commit, write } from "../../vault-schema/change.ts";
import { type Contents, type Draft, isRetirement, type Skill } from "../../vault-schema/contents.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import type { Fields } from "../../vault-schema/front-matter.ts";
import { draftPath } from "../../vault-schema/layout.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { decisionCommit } from "../curator/changes/decision.ts";
import { revisionOf } from "../curator/changes/revision.ts";
import { freePlaces } from "../curator/places.ts";
import { findLive } from "../lookup/find-lesson.ts";
import { findSecretIn } from "../vault/edits.ts";
import { refuseLinks } from "../vault/links.ts";
import type { Vault } from "../vault/vault.ts";

export interface TargetDraft {
  /** A new revision is not in the vault yet. */
  draft: Draft;
  /** The live skill that it revises. */
  skill: Skill | undefined;
}

/** An id from the name alone would make a second attempt look like the one that was archived. */
export function freshId(name: string, now: number): string {
  return shortHash(`${name} ${now}`);
}

function newRevision(skill: Skill, contents: Contents): Draft {
  const [name, now] = [freePlaces(contents)("drafts", skill.name), Date.now()];
  const outside = { path: skill.path, text: skill.text, origin: "agent", now } as const;
  const fields = { name, id: freshId(name, now), requires: skill.requires, platforms: skill.platforms };
  return parseDraft(draftPath(name), revisionOf(skill, outside, `an agent proposes this for ${skill.name}`, fields));
}

export function findTargetDraft(vault: Vault, name: string, contents: Contents): TargetDraft {
  const found = findLive(name, contents);
  refuseLinks(vault, found.path);
  if (found.kind === "draft") {
    if (isRetirement(found)) throw new UserError(`${name} only proposes to archive ${found.revises}; it has no text`);
    return { draft: found, skill: contents.skills.find((skill) => skill.name === found.revises) };
  }
  const pending = contents.drafts.find((draft) => draft.revises === found.name && !isRetirement(draft));
  return { draft: pending ?? newRevision(found, contents), skill: found };
}

/** The last check of a draft's new text: it can be read, and a secret has not come together from parts. */
export async function checkedDraft(path: string, text: string, files: string[] = []): Promise<Draft> {
  const secret = await findSecretIn(path, text);
  if (secret) throw secret;
  return parseDraft(path, text, files);
}

export interface Rework {
  action: string;
  reason: string;
  text?: string;
  fields?: Fields;
  /** To the draft's other files. */
  changes?: Change[];
}

/** Whatever the draft's confidence, it waits for a person from here on. */
export async function reworkCommit(draft: Draft, rework: Rework): Promise<{ commit: Commit; draft: Draft }> {
  const { action, reason, text = draft.text, fields, changes = [] } = rework;
  const held = editNote(parseNote(draft.path, text), {
    ...(!draft.hold && draft.origin !== "agent" && { hold: "an agent changed it" }),
    ...(draft.status !== "draft" && { status: "draft" }),
    ...fields,
  });
  const result = await checkedDraft(draft.path, held, draft.files);
  const grounds = { by: "agent", reason, now: Date.now() } as const;
  return { commit: decisionCommit(action, result, grounds, [write(draft.path, held), ...changes]), draft: result };
}
