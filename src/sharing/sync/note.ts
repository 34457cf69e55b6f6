// Two changed versions of a note become one: field by field, and the text line by line.
import { isDeepStrictEqual } from "node:util";
import { COUNTER_FIELDS } from "../../../vault-schema/checksum.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { writeField } from "../../../vault-schema/front-matter.ts";
import type { Note } from "../../../vault-schema/note.ts";
import { editNote, fieldText, fieldTextSplices, type Splice, spliced } from "../../../vault-schema/note-edit.ts";
import { mergeLines } from "../../text/merge-lines.ts";
import { changedSide, keysOf, mapSides, type Sides, sidesAt } from "../../text/sides.ts";

/** These say which draft it is and where it stands, which is settled before the text. Scans keep the counters. */
const SETTLED = new Set<string>([...COUNTER_FIELDS, "name", "id", "pattern", "status", "source_session"]);
/** No note holds a zero byte. */
const EVIDENCE_MARK = "\0\n";

/** The text after the front matter, with a mark for the Evidence section. */
export function bodyOf(note: Note): string {
  const evidence = readEvidence(note);
  return spliced(note, evidence ? [{ ...evidence, text: EVIDENCE_MARK }] : []).slice(note.bodyStart);
}

export function evidenceOf(note: Note): string {
  const { start = 0, end = 0 } = readEvidence(note) ?? {};
  return note.source.slice(start, end);
}

/** Trust, tier and the like are no text of a person's, so where both changed one, ours stands. */
function mergeMetadata(values: Sides<unknown>): Record<string, string> | undefined {
  const maps = mapSides(values, (value) => new Map(Object.entries(value ?? {})));
  const entries = [...new Set([...maps.ours.keys(), ...keysOf(maps)])].map((key) => {
    const sides = sidesAt(maps, key);
    return [key, sides[changedSide(sides, isDeepStrictEqual) ?? "ours"]];
  });
  const isFlat = entries.every(([, value]) => value === undefined || typeof value === "string");
  return isFlat ? Object.fromEntries(entries) : undefined;
}

/** The field as the merged note has it written, and nothing on a conflict. Empty if it is gone. */
function mergeField(key: string, notes: Sides<Note>): string | undefined {
  const values = mapSides(notes, ({ data }) => data[key]);
  const side = changedSide(values, isDeepStrictEqual);
  if (side) return fieldText(notes[side], key);
  const metadata = key === "metadata" ? mergeMetadata(values) : undefined;
  return metadata && writeField(key, metadata);
}

/** Ours, with their changes in it, and `evidence` as its Evidence section. Nothing if the changes conflict. */
export function mergeNotes(notes: Sides<Note>, evidence: string): string | undefined {
  const { ours } = notes;
  const splices: Splice[] = [];
  for (const key of keysOf(mapSides(notes, ({ spans }) => spans))) {
    if (SETTLED.has(key)) continue;
    const text = mergeField(key, notes);
    if (text === undefined) return undefined;
    splices.push(...fieldTextSplices(ours, key, text));
  }
  const body = mergeLines(mapSides(notes, bodyOf))?.replace(EVIDENCE_MARK, () => evidence);
  if (body === undefined) return undefined;
  return editNote(ours, {}, [...splices, { start: ours.bodyStart, end: ours.source.length, text: body }]);
}
