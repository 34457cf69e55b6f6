// The title and the occasion of a routine that only changes files.
import { posix } from "node:path";
import type { VersionEdit } from "../../../vault-schema/episode.ts";
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { commonest, unique } from "../../../vault-schema/tally.ts";
import { isFileKey } from "../../steps/files.ts";
import { codeSeries, plainText, series } from "../../text/series.ts";
import type { Action } from "../timeline.ts";
import { isAdded, isNamesake, isPage } from "./file-keys.ts";
import type { Part } from "./part.ts";

/** What at least half of these edits were, if that was a change of a version number. */
export function usualVersionEdit(edits: Action[]): VersionEdit | undefined {
  const usual = commonest(edits, ({ step }) => step.version);
  return usual.length >= edits.length / 2 ? usual[0]?.step.version : undefined;
}

export function onlySetsVersions(parts: Part[]): boolean {
  return parts.every(({ proofs }) => usualVersionEdit(proofs));
}

function bumpsVersion(parts: Part[]): boolean {
  return parts.every(({ proofs }) => usualVersionEdit(proofs) === "own");
}

/** A file by its name, and a pattern of files with any name by its folder. */
function shortName(path: string): string {
  return posix.basename(path).startsWith("<") ? `${posix.dirname(path)}/` : posix.basename(path);
}

export function titleOfFiles(parts: Part[]): string | undefined {
  const paths = parts.map(({ step }) => step.text);
  if (paths.length < 2) return undefined;
  if (bumpsVersion(parts)) return "Bump the version";
  const names = (some: string[]): string => plainText(series(unique(some.map(shortName)).slice(0, 3)));
  const added = parts.find(({ step }) => isAdded(step.text));
  if (added) {
    const { text, kind } = added.step;
    const what = kind === "write" ? added.intent.label : `Add a file to ${shortName(text)}`;
    return `${what} and update ${names(paths.filter((path) => path !== text))}`;
  }
  const what = unique(paths.map(shortName)).length === 1 ? `every ${names(paths)}` : names(paths);
  return `Update ${onlySetsVersions(parts) ? "the versions in " : ""}${what} together`;
}

/** Files that change together are each other's occasion, unless one of them only follows the others. */
export function occasionOfFiles(parts: Part[]): Phrase[] | undefined {
  if (!parts.every(({ step }) => isFileKey(step.key))) return undefined;
  const paths = parts.flatMap(({ step }) => (isPage(step.text) ? [] : step.text));
  if (onlySetsVersions(parts))
    return [
      bumpsVersion(parts) ? "when the version is to change in " : "when a version is to change in ",
      ...codeSeries(paths, "or"),
    ];
  if (paths.some(isAdded)) return ["when adding ", ...codeSeries(paths.filter(isAdded), "or")];
  return ["after changing ", ...codeSeries(paths.some(isNamesake) ? paths.filter(isNamesake) : paths, "or")];
}
