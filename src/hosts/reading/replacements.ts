// What an edit took out of a file and put in. Hosts give two texts under like names, or a patch.

export interface Replacement {
  /** Absent where the call is for one file. */
  path?: string;
  before: string;
  after: string;
}

const OLD_TEXT = /^old(_?(?:str(?:ing)?|text))$/i;

function linesMarked(lines: string[], sign: string): string {
  return lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : [])).join("\n");
}

/** `hunks` are the lines of a patch for one file. */
export function replacementBy(path: string, hunks: string): Replacement {
  const lines = hunks.split(/\r?\n/);
  return { path, before: linesMarked(lines, "-"), after: linesMarked(lines, "+") };
}

/** `input` is the arguments of a call that edits one file, in one place or in several. */
export function replacementsIn(input: unknown): Replacement[] {
  const { edits } = Object(input);
  return (Array.isArray(edits) ? edits : [input]).flatMap((edit) => {
    const given: Record<string, unknown> = Object(edit);
    const name = Object.keys(given).find((key) => OLD_TEXT.test(key)) ?? "";
    const [before, after] = [given[name], given[name.replace(OLD_TEXT, "new$1")]];
    return typeof before === "string" && typeof after === "string" ? { before, after } : [];
  });
}
