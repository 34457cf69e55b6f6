// What an edit took out of a file and put in. Hosts give two texts under like names, or a patch.

export interface Replacement {
  /** Absent where the call is for one file. */
  path?: string;
  before: string;
  after: string;
}

const OLD_TEXT = /^old(_?(?:str(?:ing)?|text))$/i;
const UPDATED_FILE = /^\*\*\* Update File: (.+)\n((?:(?!\*\*\* \w+ File: ).*\n?)*)/gm;

function linesMarked(hunks: string, sign: string): string {
  return hunks
    .split("\n")
    .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []))
    .join("\n");
}

function inPatch(patch: string): Replacement[] {
  return [...patch.matchAll(UPDATED_FILE)].map(([, path = "", hunks = ""]) => ({
    path: path.trim(),
    before: linesMarked(hunks, "-"),
    after: linesMarked(hunks, "+"),
  }));
}

/** `input` is the arguments of a call that edits. */
export function replacementsIn(input: unknown): Replacement[] {
  if (typeof input === "string") return input.startsWith("*** Begin Patch") ? inPatch(input) : [];
  const given: Record<string, unknown> = Object(input);
  return Object.entries(given).flatMap(([name, before]) => {
    const after = OLD_TEXT.test(name) ? given[name.replace(OLD_TEXT, "new$1")] : undefined;
    return typeof before === "string" && typeof after === "string" ? { before, after } : replacementsIn(before);
  });
}
