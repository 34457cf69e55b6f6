// The title and the occasion of a routine that only changes files.
import { posix } from "node:path";
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { groupBy, share, unique } from "../../../vault-schema/tally.ts";
import { isFileKey, isNewFilePattern } from "../../steps/files.ts";
import { codeSeries, plainText, series } from "../../text/series.ts";
import type { Action } from "../timeline.ts";
import { isNamesake, isPage } from "./file-keys.ts";
import type { Part } from "./part.ts";

/** The share of the runs in which files must have been given one number. */
const SAME_NUMBER = 0.7;

export function mostlySetsVersion(edits: Action[]): boolean {
  return share(edits, ({ step }) => step.version !== undefined) >= 0.5;
}

/** Each of these files was given the same new number, and nothing else. */
export function setsOneVersion(parts: Pick<Part, "slot" | "proofs">[]): boolean {
  const numbers = groupBy(
    parts.flatMap(({ slot }) => [...slot].flatMap(([run, { step }]) => (step.version ? { run, ...step.version } : []))),
    ({ run }) => run,
  );
  const together = [...numbers.values()].filter((edits) => edits.length > 1);
  const isOne = share(together, (edits) => unique(edits.map(({ to }) => to)).length === 1) >= SAME_NUMBER;
  return together.length > 0 && isOne && parts.every(({ proofs }) => mostlySetsVersion(proofs));
}

function bumpsVersion(parts: Part[]): boolean {
  return setsOneVersion(parts) && parts.every(({ proofs }) => proofs.some(({ step }) => step.version?.isOwn));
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
  const added = parts.find(({ step }) => isNewFilePattern(step.text));
  if (added) return `${added.intent.label} and update ${names(paths.filter((path) => path !== added.step.text))}`;
  const what = unique(paths.map(shortName)).length === 1 ? `every ${names(paths)}` : names(paths);
  return `Update ${setsOneVersion(parts) ? "the version in " : ""}${what} together`;
}

/** Files that change together are each other's occasion, unless one of them only follows the others. */
export function occasionOfFiles(parts: Part[]): Phrase[] | undefined {
  if (!parts.every(({ step }) => isFileKey(step.key))) return undefined;
  const paths = parts.flatMap(({ step }) => (isPage(step.text) ? [] : step.text));
  if (setsOneVersion(parts))
    return [
      bumpsVersion(parts) ? "when the version is to change in " : "when a version is to change in ",
      ...codeSeries(paths, "or"),
    ];
  if (paths.some(isNewFilePattern)) return ["when adding ", ...codeSeries(paths.filter(isNewFilePattern), "or")];
  return ["after changing ", ...codeSeries(paths.some(isNamesake) ? paths.filter(isNamesake) : paths, "or")];
}
