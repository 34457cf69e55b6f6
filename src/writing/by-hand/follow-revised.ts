// A revision replaces its skill's whole text. So whatever changes in the skill while it waits is carried into it, or
// approving it would undo that change.

import { type Commit, write } from "../../../vault-schema/change.ts";
import type { Contents, Draft, Skill } from "../../../vault-schema/contents.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { SKILL_FILE, skillFolder } from "../../../vault-schema/layout.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, fieldText, fieldTextSplices } from "../../../vault-schema/note-edit.ts";
import { CLASH_MARK } from "../../../vault-schema/note-limits.ts";
import { filesOf } from "../../../vault-schema/skill-file-path.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { archiveCommit } from "../../curator/changes/archive.ts";
import { fileClash } from "../../curator/changes/merge-notes.ts";
import { withoutSectionsOf } from "../../curator/changes/sections.ts";
import { freePlaces, type Places } from "../../curator/places.ts";
import { clashLines, mergeLines, mergeMarking } from "../../text/merge-lines.ts";
import { mapSides } from "../../text/sides.ts";
import { readLog } from "../../vault/log.ts";
import { changedPaths, committedText } from "../../vault/revisions.ts";
import type { Writer } from "../../vault/writer.ts";
import { THROUGH_LINK } from "../live/link-edit.ts";
import { draftInBlob } from "./differences.ts";

/** The commit at which the draft last agreed with its skill: when it was made, or last brought up to date. */
function baseOf(dir: string, { path }: Draft): string | undefined {
  const log = readLog(dir, { paths: [path] });
  return log.find(({ kind, files }) => kind === "follow" || files[0]?.status === "A")?.id;
}

interface Base {
  /** The skill's folder as a git tree. */
  tree: string;
  text: string;
}

/** The skill may have been renamed since, or have been a draft again at the time. */
function skillAtBase(dir: string, draft: Draft, skill: Skill): Base | undefined {
  const base = baseOf(dir, draft);
  if (!base) return undefined;
  const at = (commit: string | undefined, folder: string): Base | undefined => {
    const text = commit && committedText(dir, commit, `${folder}/${SKILL_FILE}`);
    return text ? { tree: `${commit}:${folder}`, text } : undefined;
  };
  const firstSince = (): string | undefined =>
    readLog(dir, { revisions: [`${base}..HEAD`], paths: [skill.path] }).at(-1)?.id;
  const named = (): string => skillFolder(draftInBlob(dir, draft.path, `${base}:${draft.path}`)?.revises ?? skill.name);
  return at(base, skill.folder) ?? at(base, named()) ?? at(firstSince(), skill.folder);
}

/** The draft's text with the skill's change in it. Nothing if `merge` finds that both changed the same place. */
function carried(draft: Note, was: Note, now: Note, merge: typeof mergeLines): string | undefined {
  const notes = { base: was, ours: now, theirs: draft };
  const description = merge(mapSides(notes, ({ data }) => String(data.description)))?.trimEnd();
  // The draft's evidence ends it, and is no change to the skill's last lines.
  const end = readEvidence(withoutSectionsOf(was, draft))?.start;
  const own = mapSides(notes, (note) => note.source.slice(note.bodyStart, note === draft ? end : undefined));
  const text = merge(own)?.trimEnd();
  if (description === undefined || text === undefined) return undefined;
  const body = { start: draft.bodyStart, end: end ?? draft.source.length, text: text + (end ? "\n\n" : "\n") };
  if (!description.includes(CLASH_MARK))
    return editNote(draft, description === draft.data.description ? {} : { description }, [body]);
  const both = clashLines([fieldText(now, "description")], [fieldText(draft, "description")]);
  return editNote(draft, {}, [...fieldTextSplices(draft, "description", both.join("\n")), body]);
}

function follow(dir: string, draft: Draft, skill: Skill, places: Places): Commit[] {
  const base = skillAtBase(dir, draft, skill);
  const was = base && ifReadable(() => parseNote(skill.path, base.text));
  if (!base || !was) return [];
  const changed = changedPaths(dir, base.tree, `HEAD:${skill.folder}`);
  const clashes = [...filesOf({ draft }).keys(), ...draft.removes].filter((file) => changed.includes(file));
  // An edit through a link may be the person's own, so it is never withdrawn for them.
  const isPersons = draft.hold?.includes(THROUGH_LINK);
  const [note, now] = [parseNote(draft.path, draft.text), parseNote(skill.path, skill.text)];
  const merged = carried(note, was, now, isPersons ? mergeMarking : mergeLines);
  if (merged === undefined || (clashes.length > 0 && !isPersons)) {
    const reason = `${skill.name} has changed in the same place since this was drafted`;
    const grounds = { by: "curator", reason, now: Date.now() } as const;
    return [archiveCommit(draft, "superseded", grounds, places)];
  }
  const text = merged + clashes.map((file) => fileClash(skill, draft.path, file)).join("");
  if (text.trimEnd() === draft.text.trimEnd()) return [];
  return [
    {
      kind: "follow",
      summary: `carry a change of ${skill.name} into its revision`,
      changes: [write(draft.path, text)],
    },
  ];
}

export function followRevised({ vault, commit, withheld }: Writer, revisions: Draft[], contents: Contents): void {
  const places = freePlaces(contents);
  for (const draft of revisions) {
    const skill = contents.skills.find(({ name }) => name === draft.revises);
    // A secret that is kept out of git must not get there by way of the other file.
    const isWithheld = withheld.some(({ path }) => path === draft.path || path === skill?.path);
    if (skill && !isWithheld) commit(follow(vault.dir, draft, skill, places));
  }
}
