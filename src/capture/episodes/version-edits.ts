// The ledger holds no file's contents. Of an edit that changed nothing but a version, it keeps the new number.
import type { VersionEdit } from "../../../vault-schema/episode.ts";
import type { Replacement } from "../../hosts/reading/replacements.ts";

/** Three parts, since two are as often a fraction or a heading's number, and four an address. */
const NUMBER =
  /(?<![\d.])\d{1,4}\.\d{1,4}\.\d{1,4}(?!\.?\d)(?:[-+.]?(?:alpha|beta|rc|dev|pre|post|next|snapshot)?[-.]?\d{1,4}|-snapshot)?/gi;
/** The line gives a version under that very name. Inside a table, a list or XML, that is a dependency's. */
const OWN_VERSION =
  /^(?!\s*[<-]| +version:)(?:\W|export |pub |const |static |var |let )*(?:app_?)?_*version_*\b[^{]*$/i;
/** A longer edit does other work too. */
const LONGEST = 2000;

function editOf({ before, after }: Replacement): VersionEdit | undefined {
  if (before === after || Math.max(before.length, after.length) > LONGEST) return undefined;
  if (before.replace(NUMBER, "") !== after.replace(NUMBER, "")) return undefined;
  const old = before.split("\n");
  const changed = after.split("\n").filter((line, index) => line !== old[index]);
  const own = changed.find((line) => OWN_VERSION.test(line));
  const to = (own ?? changed[0])?.match(NUMBER)?.[0];
  return to ? { to, isOwn: own !== undefined } : undefined;
}

/** `replacements` are those of one call, and `path` is one of its files as the call names it. */
export function versionEditOf(replacements: Replacement[], path: string): VersionEdit | undefined {
  const edits = replacements.filter((one) => (one.path ?? path) === path).map(editOf);
  return edits.includes(undefined) ? undefined : (edits.find((edit) => edit?.isOwn) ?? edits[0]);
}
