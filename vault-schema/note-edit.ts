// Changes a note at source offsets, so that a person's comments, unknown keys and formatting survive.
import { type Fields, writeField } from "./front-matter.ts";
import type { Note } from "./note.ts";

/** Replaces `start` to `end` of a note's source. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export function cut({ start, end }: Pick<Splice, "start" | "end">): Splice {
  return { start, end, text: "" };
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** A field as it is written, from its key on. Empty if the note lacks it. */
export function fieldText({ source, spans }: Note, key: string): string {
  const { start = 0, end = 0 } = spans.get(key) ?? {};
  return source.slice(start, end);
}

/** Puts a written field in its place, or at the end if it is new. An empty text removes the field. */
export function fieldTextSplices(note: Note, key: string, text: string): Splice[] {
  const span = note.spans.get(key);
  if (text) return [span ? { ...span, text } : insertion(note.fieldsEnd, `${text}\n`)];
  if (!span) return [];
  const rest = /^[ \t]*\n?/.exec(note.source.slice(span.end))?.[0] ?? "";
  return [cut({ start: span.start, end: span.end + rest.length })];
}

/** An undefined value or an empty list removes the field. */
export function fieldSplices(note: Note, fields: Fields): Splice[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const isSet = value !== undefined && !(Array.isArray(value) && value.length === 0);
    return fieldTextSplices(note, key, isSet ? writeField(key, value) : "");
  });
}

/** The note's source with the splices made: plain line ends, and nothing before the front matter. */
export function spliced({ source }: Pick<Note, "source">, splices: Splice[]): string {
  let [text, offset] = ["", 0];
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    text += source.slice(offset, splice.start) + splice.text;
    offset = Math.max(offset, splice.end);
  }
  return text + source.slice(offset);
}

/** What follows the front matter in `text`, the file that `note` was read from, with every line end as it was saved. */
export function savedBody(note: Note, text: string): string {
  const lines = note.source.slice(0, note.bodyStart).split(/(?<=\n)/).length;
  return text.slice(note.lead.length).replace(new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n?|\\n|$)){${lines}}`), "");
}

/** `text` with splices made in its front matter, which begins the file, and not a byte of its body changed. */
export function withSameBody(note: Note, text: string, splices: Splice[]): string {
  const head = spliced({ source: note.source.slice(0, note.bodyStart) }, splices);
  return head.replaceAll("\n", note.eol) + savedBody(note, text);
}

/** The file's new text, saved the way the person saved it. */
export function editNote(note: Note, fields: Fields, splices: Splice[] = []): string {
  return note.lead + spliced(note, [...fieldSplices(note, fields), ...splices]).replaceAll("\n", note.eol);
}
