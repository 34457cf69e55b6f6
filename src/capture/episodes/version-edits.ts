// The ledger holds no file's contents. Of an edit that changed nothing but a version number, it keeps that fact.
import type { VersionEdit } from "../../../vault-schema/episode.ts";
import type { Replacement } from "../../hosts/reading/replacements.ts";

/** Three parts, since two are as often a fraction or a heading's number, and four an address. */
const NUMBER =
  /(?<![\d.])\d+\.\d+\.\d+(?!\.?\d)(?:[-+.]?(?:alpha|beta|rc|dev|pre|post|next|snapshot)?[-.]?\d+|-snapshot)?/gi;
/** The line gives a version under that very name, and not the version of something else. */
const OWN_VERSION = /^(?:\W|export |pub |const |static |var |let )*(?:app_?)?_*version_*\b[^{]*$/i;
/** A longer edit does other work too. */
const LONGEST = 2000;

function kindOf({ before, after }: Replacement): VersionEdit | undefined {
  if (before === after || Math.max(before.length, after.length) > LONGEST) return undefined;
  if (before.replace(NUMBER, "") !== after.replace(NUMBER, "")) return undefined;
  const old = before.split("\n");
  const changed = after.split("\n").filter((line, index) => line !== old[index]);
  return changed.some((line) => OWN_VERSION.test(line)) ? "own" : "other";
}

/** `replacements` are those of one call, and `path` is one of its files as the call names it. */
export function versionEditOf(replacements: Replacement[], path: string): VersionEdit | undefined {
  const kinds = replacements.filter((one) => (one.path ?? path) === path).map(kindOf);
  return kinds.includes(undefined) ? undefined : (kinds.find((kind) => kind === "own") ?? kinds[0]);
}
