// Three-way merges of a note: field by field, since scans change the counters beside them, and then the text.
import type { Skill } from "../../../vault-schema/contents.ts";
import { attachmentsFolder } from "../../../vault-schema/layout.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, fieldText, fieldTextSplices, type Splice } from "../../../vault-schema/note-edit.ts";
import { clashLines, mergeLines, mergeMarking } from "../../text/merge-lines.ts";
import { changedSide, mapSides, type Sides } from "../../text/sides.ts";

/** Scans keep these up to date on their own, whatever is decided. */
const FOLLOWED = ["updated_at", "checksum"];

function bodiesOf(notes: Sides<Note>): Sides<string> {
  return mapSides(notes, ({ source, bodyStart }) => source.slice(bodyStart));
}

function rewritten(note: Note, fields: Splice[], body: string): string {
  return editNote(note, {}, [...fields, { start: note.bodyStart, end: note.source.length, text: body }]);
}

/** Joins two edits, and marks where they clash. `ours` is the vault's, and gives the result its layout. */
export function mergeNotes(path: string, texts: Sides<string>): string {
  const notes = mapSides(texts, (text) => parseNote(path, text));
  const { ours, theirs } = notes;
  const fields = [...new Set([...ours.spans.keys(), ...theirs.spans.keys()])].flatMap((key) => {
    const values = mapSides(notes, ({ data }) => JSON.stringify(data[key]));
    const written = mapSides(notes, (note) => fieldText(note, key));
    const side = changedSide(values, Object.is);
    return fieldTextSplices(ours, key, side ? written[side] : mergeMarking(written).trimEnd());
  });
  return rewritten(ours, fields, mergeMarking(bodiesOf(notes)));
}

/** Empty if the field is gone, and nothing on a conflict. */
function mergeField(key: string, notes: Sides<Note>): string | undefined {
  const written = mapSides(notes, (note) => fieldText(note, key));
  const side = changedSide(written, Object.is) ?? (FOLLOWED.includes(key) ? "ours" : undefined);
  if (side) return written[side];
  return Object.values(written).every(Boolean) ? mergeLines(written)?.trimEnd() : undefined;
}

/** Takes one change out of a note that has changed again since. Nothing if the later change is in the way. */
export function takeBack(path: string, texts: [before: string, after: string, current: string]): string | undefined {
  const [before, after, current] = texts;
  const notes = mapSides({ base: after, ours: current, theirs: before }, (text) => parseNote(path, text));
  const fields: Splice[] = [];
  for (const key of new Set([...notes.theirs.spans.keys(), ...notes.base.spans.keys()])) {
    const text = mergeField(key, notes);
    if (text === undefined) return undefined;
    fields.push(...fieldTextSplices(notes.ours, key, text));
  }
  const body = mergeLines(bodiesOf(notes));
  return body === undefined ? undefined : rewritten(notes.ours, fields, body);
}

/** For the end of a draft, one of whose files was changed in the skill too. */
export function fileClash(skill: Skill, draftPath: string, file: string): string {
  const lines = clashLines(
    [`${skill.folder}/${file} was changed.`],
    [
      `Promoting replaces it by ${attachmentsFolder(draftPath)}/${file}, or removes it. Join the two, and delete these lines.`,
    ],
  );
  return `\n\n${lines.join("\n")}\n`;
}
