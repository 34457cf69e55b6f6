import type * as z from "zod";
import { describeFault } from "./field-types.ts";
import { lineAt, type Note } from "./note.ts";
import { NoteError } from "./user-error.ts";

export function fieldError(note: Note, key: string, reason: string): NoteError {
  return new NoteError(note.path, lineAt(note, note.spans.get(key)?.start ?? 0), reason);
}

/** A note's front matter in the types of a schema, or a NoteError at the field's line. */
export function validate<T extends z.ZodType>(note: Note, schema: T): z.output<T> {
  const result = schema.safeParse({ ...note.data });
  if (result.success) return result.data;
  const { path, reason } = describeFault(result.error, note.data);
  throw fieldError(note, path[0] ?? "", reason);
}
