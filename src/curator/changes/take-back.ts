// Takes one change out of a note that has changed again since.
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, fieldText, fieldTextSplices, type Splice } from "../../../vault-schema/note-edit.ts";
import { mergeLines } from "../../text/merge-lines.ts";
import { mapSides, type Sides } from "../../text/sides.ts";

/** Scans keep these up to date on their own, whatever is decided. */
const FOLLOWED = ["updated_at", "checksum"];

/** Empty if the field is gone, and nothing on a conflict. */
function mergeField(key: string, notes: Sides<Note>): string | undefined {
  const { base, ours, theirs } = mapSides(notes, (note) => fieldText(note, key));
  if (ours === base) return theirs;
  if (theirs === base || theirs === ours || FOLLOWED.includes(key)) return ours;
  return base && ours && theirs ? mergeLines({ base, ours, theirs })?.trimEnd() : undefined;
}

/** Field by field, since scans change the counters beside them. Nothing if the later change is in the way. */
export function takeBack(path: string, texts: [before: string, after: string, current: string]): string | undefined {
  const [before, after, current] = texts;
  const notes = mapSides({ base: after, ours: current, theirs: before }, (text) => parseNote(path, text));
  const { base, ours, theirs } = notes;
  const splices: Splice[] = [];
  for (const key of new Set([...theirs.spans.keys(), ...base.spans.keys()])) {
    const text = mergeField(key, notes);
    if (text === undefined) return undefined;
    splices.push(...fieldTextSplices(ours, key, text));
  }
  const body = mergeLines(mapSides(notes, ({ source, bodyStart }) => source.slice(bodyStart)));
  if (body === undefined) return undefined;
  return editNote(ours, {}, [...splices, { start: ours.bodyStart, end: ours.source.length, text: body }]);
}
