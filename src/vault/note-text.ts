import { statSync } from "node:fs";
import { resolve } from "node:path";
import { refuseOversize } from "../../vault-schema/note-limits.ts";
import { NoteError } from "../../vault-schema/user-error.ts";
import { errorCode, ifPresent, readText } from "./files.ts";

/** Empty for a note that is not there. One that is too large, or a link to a device or a pipe, is never opened. */
export function readNoteText(dir: string, path: string): string {
  const file = resolve(dir, path);
  try {
    const stats = ifPresent(() => statSync(file));
    if (stats && !stats.isFile()) throw new NoteError(path, 1, "this is not a plain file");
    refuseOversize(path, stats?.size ?? 0);
    return readText(file) ?? "";
  } catch (error) {
    if (error instanceof NoteError) throw error;
    throw new NoteError(path, 1, `the file cannot be opened (${errorCode(error)})`);
  }
}
