// A line of a handbook that was made of forgotten work alone goes with its note, from every version of the file.
import type { Draft } from "../../vault-schema/contents.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import { isDraftNote } from "../../vault-schema/note-paths.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import { isHandbookPath, lineOf } from "../handbook/read.ts";
import { withoutLine } from "../handbook/text.ts";
import type { FileText } from "../vault/eraser.ts";

export interface LineEraser {
  survey: (file: FileText) => void;
  rewrite: (file: FileText) => FileText;
}

/** `isGone` says whether a version of a note is removed. It is asked only once all files have been surveyed. */
export function lineEraser(isGone: (note: Draft) => boolean): LineEraser {
  /** The last version of each note, for each text that its line has had. */
  const notes = new Map<string, Draft>();
  let gone: string[] | undefined;
  function goneLines(): string[] {
    const all = [...notes.values()];
    const kept = all.filter((note) => !isGone(note)).map(lineOf);
    return all.flatMap((note) => lineOf(note) ?? []).filter((line) => !kept.includes(line));
  }
  return {
    survey({ path, text }) {
      const isNote = isDraftNote(path) && /^archived_as: .?handbook/m.test(text);
      const note = isNote && ifReadable(() => parseDraft(path, text));
      if (note) notes.set(`${note.id} ${lineOf(note)}`, note);
    },
    rewrite(file) {
      if (!isHandbookPath(file.path)) return file;
      gone ??= goneLines();
      const cut = (text: string, line: string): string =>
        ifReadable(() => withoutLine(text, line)) ?? text.replaceAll(line, "");
      return { ...file, text: gone.reduce(cut, file.text) };
    },
  };
}
