// The first half of matching a failure to known fixes: by its output. The failure hook loads this, so it imports nothing.

/** The failure that a fix is for. */
export interface Failure {
  /** As the note quotes it, with `…` for what varies. */
  error: string;
  /** The commands that fail with it. Empty if it is for any. */
  commands: string[];
}

/** What mining, and a person, put for the part of an error that varies. */
const GAP = /…|\.{3}|<[\w:-]+>/;

/** A note cannot always quote an error with the marks that it was printed with. */
function plain(text: string): string {
  return text
    .replace(/["'`]/g, "")
    .replace(/[^\S\n]+/g, " ")
    .toLowerCase();
}

function isIn(line: string, parts: string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const found = line.indexOf(part, from);
    from = found + part.length;
    return found >= 0;
  });
}

/** The fixes whose error one line of `output` shows. The longest error is the most specific, and comes first. */
export function fixesForOutput<T extends Pick<Failure, "error">>(fixes: T[], output: string): T[] {
  const text = plain(output);
  function isShown({ error }: T): boolean {
    const parts = plain(error)
      .split(GAP)
      .map((part) => part.trim());
    return isIn(text, parts) && text.split("\n").some((line) => isIn(line, parts));
  }
  return fixes.filter(isShown).sort((a, b) => b.error.length - a.error.length);
}

/** One note may quote more of an error than another does. */
export function isSameError(a: string, b: string): boolean {
  return fixesForOutput([{ error: a }], b).length > 0 || fixesForOutput([{ error: b }], a).length > 0;
}
