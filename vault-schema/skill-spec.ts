// The Agent Skills specification, and what hosts do with a skill's text beyond it.
import { MAX_NAME_LENGTH } from "./names.ts";
import type { Note } from "./note.ts";

export const SPEC_KEYS = ["name", "description", "license", "compatibility", "metadata", "allowed-tools"];

function nameBreach(name: unknown, folderName: string): string | undefined {
  if (typeof name !== "string") return "`name` is missing";
  if (name.length > MAX_NAME_LENGTH) return `\`name\` is over ${MAX_NAME_LENGTH} characters`;
  if (!name.split("-").every((word) => /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+$/u.test(word)))
    return "`name` must be lower-case letters and digits between single hyphens";
  return name.normalize() === folderName.normalize()
    ? undefined
    : `\`name\` is ${name}, but the folder is ${folderName}`;
}

function lengthBreach(key: string, value: unknown, max: number): string | undefined {
  if (typeof value !== "string" || value.trim() === "") return `\`${key}\` must be text, and not empty`;
  return value.length > max ? `\`${key}\` is over ${max} characters` : undefined;
}

function isMapOfStrings(value: unknown): boolean {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  return Object.values(value).every((inner) => typeof inner === "string");
}

/** Each rule of the specification that a SKILL.md breaks, in words. Keys beyond it are listed by `hostOnlyKeys`. */
export function specBreaches(note: Note, folderName: string): string[] {
  const { name, description, compatibility, metadata } = note.data;
  return [
    note.lead !== "" && "the file must begin with ---",
    note.source.slice(3, note.fieldsEnd).includes("---") && "the front matter holds ---, where strict readers end it",
    nameBreach(name, folderName),
    lengthBreach("description", description, 1024),
    compatibility !== undefined && lengthBreach("compatibility", compatibility, 500),
    metadata !== undefined && !isMapOfStrings(metadata) && "`metadata` must map strings to strings",
  ].filter((breach) => typeof breach === "string");
}

export function hostOnlyKeys(note: Note): string[] {
  return [...note.spans.keys()].filter((key) => !SPEC_KEYS.includes(key));
}

/** Claude Code and OpenCode act on these while a skill loads, even inside code. */
const LOAD_TIME_FEATURES: [RegExp, string][] = [
  [/(?<=^|\s)!`[^`\n]+`|^[ \t]*`{3,}!.*/gm, "runs a command"],
  [/(?<!\\)\$(?:ARGUMENTS|\d)|\$\{CLAUDE_\w+\}/g, "is replaced"],
  [/(?<=^|\s)@[\w.~/][^\s`]*/gm, "pulls in a file"],
];

export interface LoadTimeFeature {
  text: string;
  /** Completes "When the skill loads, it …". */
  effect: string;
}

export function loadTimeCommands(body: string): string[] {
  return loadTimeFeatures(body).flatMap(({ text }) => (/^\s*`*!/.test(text) ? text.trim() : []));
}

export function loadTimeFeatures(body: string): LoadTimeFeature[] {
  return LOAD_TIME_FEATURES.flatMap(([pattern, effect]) =>
    (body.match(pattern) ?? []).map((text) => ({ text, effect })),
  );
}
