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

/** Sets fields in place and adds new ones at the end. An undefined value or an empty list removes the field. */
export function fieldSplices(note: Note, fields: Fields): Splice[] {
  return Object.entries(fields).flatMap(([key, value]): Splice[] => {
    const span = note.spans.get(key);
    if (value !== undefined && !(Array.isArray(value) && value.length === 0)) {
      const text = writeField(key, value);
      return [span ? { ...span, text } : { start: note.fieldsEnd, end: note.fieldsEnd, text: `${text}\n` }];
    }
    if (!span) return [];
    const rest = /^[ \t]*\n?/.exec(note.source.slice(span.end))?.[0] ?? "";
    return [cut({ start: span.start, end: span.end + rest.length })];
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
