// What is left of something forgotten: enough to know it again, and nothing from which to read it.
import * as z from "zod";
import { instant, strings, text } from "./field-types.ts";
import { writeFrontMatter } from "./front-matter.ts";
import { parseNote } from "./note.ts";
import { validate } from "./validate.ts";

function listOf(pattern: RegExp): z.ZodType<string[]> {
  return strings()
    .refine((items) => items.every((item) => pattern.test(item)), { error: "is damaged; restore the note from git" })
    .default([]);
}

const tombstoneFields = z.object({
  id: text()
    .regex(/^[0-9a-f]{12}$/, { error: "should be twelve hex digits" })
    .describe("Random. It salts every hash here."),
  at: instant().describe("When it was forgotten."),
  episodes: listOf(/^[0-9a-f]{12}$/).describe("The ids of forgotten entries."),
  projects: listOf(/^[0-9a-f]{32}$/).describe("The hash of a forgotten project's name."),
  places: listOf(/^[0-9a-f]{32}$/).describe("The hashes of its folders, repositories and remotes."),
  phrases: listOf(/^[1-9]\d* \d+ [0-9a-f]{32}$|^local$/).describe(
    "Of each forgotten string: its length, a probe and its hash, or `local` if those would give it away.",
  ),
  seals: listOf(/^[0-9a-f]{12}$/).describe(
    "The ids of earlier tombstones whose `phrases` left the history with this one.",
  ),
});

export interface Tombstone extends z.output<typeof tombstoneFields> {
  /** A string was forgotten whose hash would give it away, so only each machine's own state holds that. */
  guessable: boolean;
  /** As `phrases`, for the guessable strings that this machine knows. They are never written into the note. */
  localPhrases?: string[];
}

const LOCAL = "local";

const BODY = `# Forgotten

Something was removed from this vault and from its git history. Scans and other machines know it again by the ids
and salted hashes above. Without this note, the next scan brings back what the transcripts still hold.
`;

export function writeTombstone(tombstone: Tombstone): string {
  const { id, at, episodes, projects, places, phrases, guessable, seals } = tombstone;
  const fields = { id, at, episodes, projects, places, phrases: guessable ? [...phrases, LOCAL] : phrases, seals };
  return `${writeFrontMatter(fields)}\n${BODY}`;
}

export function parseTombstone(path: string, source: string): Tombstone {
  const { phrases, ...fields } = validate(parseNote(path, source), tombstoneFields);
  return { ...fields, phrases: phrases.filter((print) => print !== LOCAL), guessable: phrases.includes(LOCAL) };
}
