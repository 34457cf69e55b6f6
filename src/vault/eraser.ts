// An eraser is shown every version of every file in a history, and then says what becomes of each.
import { isDraftNote, isSkillNote } from "../../vault-schema/note-paths.ts";

export interface FileText {
  path: string;
  text: string;
}

export interface Eraser {
  /** Whether the path alone tells what becomes of a file. Such a file is not read, and is shown with no text. */
  goesByPath?: ((path: string) => boolean) | undefined;
  /** Called for all files before any is rewritten. */
  survey: (file: FileText) => void;
  /** Called in the order of `byDependence`, oldest version first. Nothing removes the file. */
  rewrite: (file: FileText) => FileText | undefined;
  /** Called last, for each commit. */
  message: (text: string) => string;
}

/** Drafts and skills link to the ledger, and all other files belong to them or speak of them. */
export function byDependence(a: Pick<FileText, "path">, b: Pick<FileText, "path">): number {
  const rank = (path: string): number =>
    path.startsWith("ledger/") ? 0 : isDraftNote(path) || isSkillNote(path) ? 1 : 2;
  return rank(a.path) - rank(b.path);
}

export function inTurn(erasers: Eraser[]): Eraser {
  return {
    goesByPath: (path) => erasers.every(({ goesByPath }) => goesByPath?.(path)),
    survey(file) {
      for (const eraser of erasers) eraser.survey(file);
    },
    rewrite: (file) => erasers.reduce<FileText | undefined>((left, eraser) => left && eraser.rewrite(left), file),
    message: (text) => erasers.reduce((left, eraser) => eraser.message(left), text),
  };
}
