import * as z from "zod";
import { count, instant, keyword, oneOf, percent, strings, text } from "./field-types.ts";
import { CATEGORIES, HANDBOOK_SECTIONS, LINE_SUBJECTS } from "./finding.ts";

export const ORIGINS = ["mined", "requested", "agent", "imported", "person"] as const;
export const ARCHIVE_CAUSES = [
  "rejected",
  "weak",
  "expired",
  "superseded",
  "merged",
  "duplicate",
  "parked",
  "retired",
  "quarantined",
  "handbook",
] as const;
export const DECIDERS = ["curator", "person", "agent"] as const;

/** On an archived draft, and in a skill's WHY-ARCHIVED.md. */
export const archiveFields = z.object({
  archived_as: oneOf(ARCHIVE_CAUSES).optional().describe("Why it was archived, in a word."),
  archived_by: oneOf(DECIDERS).optional().describe("Who archived it."),
  archived_at: instant().optional().describe("When it was archived."),
  archived_reason: text().optional().describe("Why it was archived, in a sentence."),
});

/** Keys that are not listed here are kept as they are. */
export const draftFields = z.object({
  name: text().describe("The skill's name: lower-case words joined by hyphens."),
  description: text()
    .max(1024, { error: "is over 1,024 characters" })
    .describe("What the skill does, and when to use it."),
  category: text()
    .overwrite(keyword)
    .meta({ examples: [...CATEGORIES] })
    .optional()
    .describe(`The curator promotes only ${CATEGORIES.join(", ")}.`),
  handbook: oneOf(HANDBOOK_SECTIONS)
    .optional()
    .describe("The section of the handbook that its Handbook line joins, in place of becoming a skill."),
  about: oneOf(LINE_SUBJECTS).optional().describe("What its line is true of. Without it, its project."),
  confidence: percent().optional().describe("0 to 100. A draft without it waits for you."),
  occurrences: count().default(0).describe("The distinct sessions in which it was seen."),
  project: strings().default([]).describe("The project, or a list. Without it, the skill applies everywhere."),
  source_session: text().optional().describe("A session in which it was seen."),
  generated_at: instant().optional().describe("When the draft was first written."),
  updated_at: instant().optional().describe("When evidence last arrived, or the draft was edited."),
  status: oneOf(["draft", "approved", "rejected"])
    .default("draft")
    .describe("Write approved to promote it, or rejected to dismiss it."),
  requires: strings().default([]).describe("Programs, and MCP servers as mcp:name."),
  platforms: strings().default([]).describe("Any of linux, macos and windows. Without it, all."),
  id: text().optional().describe("Stays the same through renames, rescans and machines."),
  origin: oneOf(ORIGINS).default("person").describe("Who wrote it."),
  revises: text().optional().describe("The skill whose text this draft replaces once it is promoted."),
  removes: strings("\n")
    .default([])
    .describe("Files of the revised skill that go once it is promoted. With SKILL.md, the skill is archived."),
  absorbs: text().optional().describe("The id of a second skill, which is archived as merged once it is promoted."),
  hold: text().optional().describe("A reason for the draft to wait for you."),
  queued_at: instant().optional().describe("Since when it has waited for room among the skills, without ageing."),
  pattern: strings("\n").default([]).describe("The parts by which a scan recognises the draft."),
  mined_confidence: percent()
    .optional()
    .describe("The mined confidence. One that differs from it is yours, and stays."),
  checksum: text().optional().describe("Tells whether the text, and the evidence, are still as mined."),
  ...archiveFields.shape,
});

export type Origin = (typeof ORIGINS)[number];
export type ArchiveCause = (typeof ARCHIVE_CAUSES)[number];
export type Decider = (typeof DECIDERS)[number];
