// The lines under a step. An error is a bare code span; every other line begins with a word, and says what it holds.
import type { LedgerStep, Refuser, VersionEdit } from "./episode.ts";
import { readCodes, writeCode } from "./ledger-text.ts";

const REFUSERS: Record<Refuser, string> = { person: "refused by the person", hook: "refused by a hook" };
const VERSION = { own: "set the version to", other: "changed a version number to" };
const ARGUMENTS = /^with §(?: = §)?(?:, §(?: = §)?)*$/;
const COST = /^cured after (\d{1,9}) calls?, (\d{1,9}) s$/;

function writeArgument([name, value]: [string, string]): string {
  return value === "" ? writeCode(name) : `${writeCode(name)} = ${writeCode(value)}`;
}

export function versionWords({ isOwn }: VersionEdit): string {
  return isOwn ? VERSION.own : VERSION.other;
}

export function writeNotes({ description, args = {}, version, refusedBy, errors = [], cost }: LedgerStep): string[] {
  const notes: string[] = [];
  const given = Object.entries(args);
  if (description !== undefined) notes.push(`said ${writeCode(description)}`);
  if (given.length > 0) notes.push(`with ${given.map(writeArgument).join(", ")}`);
  if (version) notes.push(`${versionWords(version)} ${writeCode(version.to)}`);
  if (refusedBy) notes.push(REFUSERS[refusedBy]);
  notes.push(...errors.map(writeCode));
  if (cost) notes.push(`cured after ${cost.calls} ${cost.calls === 1 ? "call" : "calls"}, ${cost.seconds} s`);
  return notes;
}

function readArguments(words: string, codes: string[]): Record<string, string> {
  const next = (): string => codes.shift() ?? "";
  return Object.fromEntries(words.split(",").map((argument) => [next(), argument.includes("=") ? next() : ""]));
}

/** What one line adds to its step: nothing, if it is a remark of the person's. */
export function readNote(note: string, { errors = [] }: LedgerStep): Partial<LedgerStep> {
  const { words, codes } = readCodes(note);
  if (note.startsWith("`")) return { errors: [...errors, ...codes] };
  if (words === "said §" && codes[0]) return { description: codes[0] };
  if (ARGUMENTS.test(words)) return { args: readArguments(words, codes) };
  const [, calls, seconds] = COST.exec(words) ?? [];
  if (calls) return { cost: { calls: Number(calls), seconds: Number(seconds) } };
  const isOwn = words === `${VERSION.own} §`;
  if (codes[0] && (isOwn || words === `${VERSION.other} §`)) return { version: { to: codes[0], isOwn } };
  const refusedBy = (Object.keys(REFUSERS) as Refuser[]).find((refuser) => REFUSERS[refuser] === words);
  return refusedBy ? { refusedBy } : {};
}
