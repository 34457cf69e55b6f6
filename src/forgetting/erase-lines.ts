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

function parsed(files: FileText[]): Draft[] {
  return files.flatMap(({ path, text }) => ifReadable(() => parseDraft(path, text)) ?? []);
}

/**
 * `isGone` says whether a version of a note is removed, and `mayBeGone` whether its text is worth parsing to find out.
 * They are asked only once all files have been surveyed.
 */
export function lineEraser(isGone: (note: Draft) => boolean, mayBeGone: (text: string) => boolean): LineEraser {
  const versions: FileText[] = [];
  let gone: string[] | undefined;
  function goneLines(): string[] {
    if (!parsed(versions.filter(({ text }) => mayBeGone(text))).some(isGone)) return [];
    // The last version of each note, for each text that its line has had.
    const all = [...new Map(parsed(versions).map((note) => [`${note.id} ${lineOf(note)}`, note])).values()];
    const kept = all.filter((note) => !isGone(note)).map(lineOf);
    return all.flatMap((note) => lineOf(note) ?? []).filter((line) => !kept.includes(line));
  }
  return {
    survey(file) {
      if (isDraftNote(file.path) && /^archived_as: .?handbook/m.test(file.text)) versions.push(file);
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
