// Lines come into a handbook and leave it. Each takes its note, the draft that holds its evidence, along in one commit.

import { type Change, type Commit, remove, write } from "../../../vault-schema/change.ts";
import type { Contents, Draft } from "../../../vault-schema/contents.ts";
import type { ArchiveCause } from "../../../vault-schema/draft-fields.ts";
import { archivedDraftPath, SKILL_FILE, skillFolder, stem } from "../../../vault-schema/layout.ts";
import { handbookName, handbooksIn, lineOf, liveNotes } from "../../handbook/read.ts";
import { emptyHandbook, withLine, withoutLine } from "../../handbook/text.ts";
import { displacedReason } from "../lines/room.ts";
import type { Places } from "../places.ts";
import { archiveDraft, archiveFields, moveDraft, reviveDraft } from "./archive.ts";
import { decisionCommit, type Grounds } from "./decision.ts";

interface OpenHandbook {
  name: string;
  text: string;
  /** Other files lie in its folder. */
  hasFiles: boolean;
}

/** The handbooks as the changes so far have left them. */
export interface Handbooks {
  byProject: Map<string | undefined, OpenHandbook>;
  notes: Draft[];
  places: Places;
}

export function openHandbooks(contents: Contents, places: Places): Handbooks {
  const open = handbooksIn(contents).map(({ project, skill }): [string | undefined, OpenHandbook] => [
    project,
    { name: skill.name, text: skill.text, hasFiles: skill.files.length > 0 },
  ]);
  return { byProject: new Map(open.toReversed()), notes: liveNotes(contents), places };
}

/** A handbook with nothing left in it would only take up a place among an agent's skills. */
function save(handbook: OpenHandbook, project: string | undefined, text: string): Change {
  const path = `${skillFolder(handbook.name)}/${SKILL_FILE}`;
  handbook.text = text;
  return text === emptyHandbook(handbook.name, project) && !handbook.hasFiles ? remove(path) : write(path, text);
}

/** Takes a note's line out of its handbook, and leaves the note as it is. */
export function cutLine(note: Draft, handbooks: Handbooks): Change[] {
  const [project] = note.projects;
  const handbook = handbooks.byProject.get(project);
  handbooks.notes = handbooks.notes.filter(({ path }) => path !== note.path);
  return handbook ? [save(handbook, project, withoutLine(handbook.text, lineOf(note) ?? ""))] : [];
}

function insertLine(draft: Draft, { byProject, notes, places }: Handbooks): Change {
  const [project] = draft.projects;
  const name = byProject.get(project)?.name ?? places("skills", handbookName(project));
  const handbook = byProject.get(project) ?? { name, text: emptyHandbook(name, project), hasFiles: false };
  byProject.set(project, handbook);
  const weaker = notes.filter(({ confidence = 0 }) => confidence < (draft.confidence ?? 0)).map(lineOf);
  const line = { section: draft.handbook ?? "rules", text: lineOf(draft) ?? "" };
  notes.push(draft);
  return save(
    handbook,
    project,
    withLine(handbook.text, line, (text) => weaker.includes(text)),
  );
}

/** A note that is in the archive already keeps its file. */
function placesFor(note: Draft, places: Places): Places {
  return note.archived ? () => stem(note.path) : places;
}

export function addLine(draft: Draft, grounds: Grounds, handbooks: Handbooks): Change[] {
  // An editor that stayed open may have saved the draft of a line that has been added since.
  const earlier = handbooks.notes.find(({ id, archived }) => archived && id === draft.id && !draft.archived);
  const path = earlier?.path ?? archivedDraftPath(placesFor(draft, handbooks.places)("archive", draft.name));
  const fields = { ...(draft.status !== "draft" && { status: "draft" }), queued_at: undefined };
  return [
    ...(earlier ? cutLine(earlier, handbooks) : []),
    insertLine(draft, handbooks),
    ...moveDraft(draft, path, { ...fields, ...archiveFields("handbook", grounds) }),
  ];
}

/** With no cause, the note is a draft again, on which the curator rules anew. */
export function removeLine(
  note: Draft,
  cause: ArchiveCause | undefined,
  grounds: Grounds,
  handbooks: Handbooks,
): Change[] {
  const { places } = handbooks;
  return [
    ...cutLine(note, handbooks),
    ...(cause ? archiveDraft(note, cause, grounds, placesFor(note, places)) : reviveDraft(note, grounds.now, places)),
  ];
}

export function retirement(note: Draft, cause: ArchiveCause | undefined, grounds: Grounds, open: Handbooks): Commit {
  return decisionCommit("retire", note, grounds, removeLine(note, cause, grounds, open));
}

/** The decisions by which lines make way for `draft`. They come before its own. */
export function displacements(notes: Draft[], draft: Draft, now: number, handbooks: Handbooks): Commit[] {
  const grounds: Grounds = { by: "curator", reason: displacedReason(draft), now };
  return notes.map((note) => retirement(note, undefined, grounds, handbooks));
}
