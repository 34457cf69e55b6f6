import * as z from "zod";
import type { Skill } from "./contents.ts";
import { idFromName, projectNames, readArchived } from "./draft.ts";
import { archiveFields, DECIDERS, draftFields } from "./draft-fields.ts";
import { readEvidence } from "./evidence.ts";
import { instant, oneOf, text } from "./field-types.ts";
import { EVIDENCE_FILE, SKILL_FILE, WHY_ARCHIVED_FILE } from "./layout.ts";
import { parseNote } from "./note.ts";
import { readPassages } from "./passages.ts";
import { validate } from "./validate.ts";

const { name, description, category, confidence, project, requires, platforms } = draftFields.shape;

export const skillFields = z.object({
  name,
  description,
  license: text().optional(),
  compatibility: text().optional(),
  metadata: z
    .looseObject(
      {
        category,
        confidence,
        project,
        requires,
        platforms,
        trust: oneOf(["provisional", "trusted"]).default("provisional").describe("Trusted once it has worked."),
        tier: oneOf(["hot", "cold", "archived"]).default("hot").describe("Only hot skills are linked into the hosts."),
      },
      { error: "should be lines of `key: value`, indented under it" },
    )
    .prefault({}),
});

/** EVIDENCE.md keeps the front matter of the draft that was promoted. */
const provenanceFields = draftFields.pick({ id: true, origin: true, pattern: true, occurrences: true }).extend({
  promoted_at: instant().optional(),
  promoted_by: oneOf(DECIDERS).optional(),
});

/** The texts of a skill's own notes, and the vault paths of its other files. */
export interface SkillFiles {
  skill: string;
  evidence?: string | undefined;
  whyArchived?: string | undefined;
  others?: string[];
}

function stringsOf(metadata: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(metadata ?? {}).filter(([, value]) => typeof value === "string"));
}

/** A skill goes by its folder's name. */
export function parseSkill(folder: string, files: SkillFiles): Skill {
  const note = parseNote(`${folder}/${SKILL_FILE}`, files.skill);
  const { description, metadata } = validate(note, skillFields);
  const evidence = parseNote(`${folder}/${EVIDENCE_FILE}`, files.evidence ?? "---\n---\n");
  const provenance = validate(evidence, provenanceFields);
  const why = parseNote(`${folder}/${WHY_ARCHIVED_FILE}`, files.whyArchived ?? "---\n---\n");
  const isArchived = folder.startsWith("archive/");
  const name = folder.slice(folder.lastIndexOf("/") + 1);
  const projects = projectNames(metadata.project);
  return {
    kind: "skill",
    folder,
    path: note.path,
    text: files.skill,
    id: provenance.id ?? idFromName(name, projects),
    name,
    title: note.title ?? name,
    description,
    category: metadata.category,
    confidence: metadata.confidence,
    occurrences: provenance.occurrences,
    projects,
    requires: metadata.requires,
    platforms: metadata.platforms,
    origin: provenance.origin,
    pattern: provenance.pattern,
    passages: readPassages(note),
    runs: readEvidence(evidence)?.runs ?? [],
    files: files.others ?? [],
    archived: isArchived ? readArchived(validate(why, archiveFields)) : undefined,
    ours: files.evidence !== undefined || metadata.status === "active",
    trust: metadata.trust,
    tier: isArchived ? "archived" : metadata.tier,
    metadata: stringsOf(note.data.metadata),
    promotedAt: provenance.promoted_at,
    promotedBy: provenance.promoted_by,
  };
}
