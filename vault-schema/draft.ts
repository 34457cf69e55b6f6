import type * as z from "zod";
import { COUNTER_FIELDS, digest } from "./checksum.ts";
import type { Archived, Draft } from "./contents.ts";
import { type archiveFields, draftFields } from "./draft-fields.ts";
import { type Evidence, readEvidence, withoutEvidence } from "./evidence.ts";
import { slugify } from "./names.ts";
import { findSection, type Note, parseNote } from "./note.ts";
import { cut, editNote, fieldSplices, spliced } from "./note-edit.ts";
import { startOf } from "./offsets.ts";
import { readPassages } from "./passages.ts";
import { shortHash } from "./short-hash.ts";
import { fieldError, validate } from "./validate.ts";

/** Whatever lies in `archive/` with no word on why was put there by a person. */
export function readArchived(fields: z.output<typeof archiveFields>): Archived {
  return {
    cause: fields.archived_as ?? "rejected",
    by: fields.archived_by ?? "person",
    at: fields.archived_at,
    reason: fields.archived_reason ?? "moved to the archive by hand",
  };
}

/** The id of a draft or skill that states none. */
export function idFromName(name: string, projects: string[]): string {
  return shortHash(`${name} ${projects.toSorted().join(" ")}`);
}

/** People write a project as they say it: `My Shop` is `my-shop`. */
export function projectNames(written: string[]): string[] {
  return [...new Set(written.map((name) => slugify(name) || name))];
}

/** Of the text, and of the evidence. */
function checksumOf(note: Note, evidence: Evidence | undefined): [string, string] {
  // Holding a draft changes none of its words.
  const counters = fieldSplices(note, Object.fromEntries([...COUNTER_FIELDS, "hold"].map((key) => [key, undefined])));
  const text = spliced(note, [...counters, ...(evidence ? [cut(evidence)] : [])]);
  return [digest(text), digest(evidence ? note.source.slice(evidence.start, evidence.end) : "")];
}

/** For a change that is Wellworn's and not the person's: the parts of a mined draft that were untouched stay so. */
export function reseal(path: string, before: string, after: string): string {
  const [old, note] = [parseNote(path, before), parseNote(path, after)];
  if (typeof note.data.checksum !== "string") return after;
  const [was, is] = [checksumOf(old, readEvidence(old)), checksumOf(note, readEvidence(note))];
  const sums = note.data.checksum.split("-").map((sum, part) => (sum === was[part] ? is[part] : sum));
  return editNote(note, { checksum: sums.join("-") });
}

function parseOutsideEvidence(path: string, text: string): Note {
  const note = parseNote(path, text, withoutEvidence);
  // The heading may stand in a code block, or be the second of its name.
  const isWhole = withoutEvidence(note.source) === note.source;
  const heading = note.blocks.at(-1);
  const evidence = findSection(note, "Evidence");
  return isWhole || (heading && startOf(heading) === evidence?.start) ? note : parseNote(path, text);
}

export function parseDraft(path: string, text: string, files: string[] = []): Draft {
  const note = parseOutsideEvidence(path, text);
  const fields = validate(note, draftFields);
  const name = slugify(fields.name);
  if (!name) throw fieldError(note, "name", "`name` needs letters or digits");
  const projects = projectNames(fields.project);
  // An imported skill has no evidence, and a section of that name is judged like the rest of it.
  const evidence = fields.origin === "imported" ? undefined : readEvidence(note);
  const [textSum, evidenceSum] = checksumOf(note, evidence);
  const [minedText, minedEvidence] = fields.checksum?.split("-") ?? [];
  return {
    kind: "draft",
    path,
    text,
    id: fields.id ?? idFromName(name, projects),
    name,
    title: note.title ?? fields.name,
    description: fields.description,
    category: fields.category,
    handbook: fields.handbook,
    about: fields.about,
    confidence: fields.confidence,
    occurrences: fields.occurrences,
    projects,
    requires: fields.requires,
    platforms: fields.platforms,
    origin: fields.origin,
    pattern: fields.pattern,
    passages: readPassages(note, evidence),
    runs: evidence?.runs ?? [],
    files,
    archived: path.startsWith("archive/") ? readArchived(fields) : undefined,
    status: fields.status,
    generatedAt: fields.generated_at,
    updatedAt: fields.updated_at,
    queuedAt: fields.queued_at,
    revises: fields.revises && slugify(fields.revises),
    removes: fields.removes,
    hold: fields.hold,
    edited: {
      text: textSum !== minedText,
      evidence: evidenceSum !== minedEvidence,
      confidence: fields.confidence !== fields.mined_confidence,
    },
  };
}
