import { digest } from "./checksum.ts";
import type { Origin } from "./draft-fields.ts";
import { writeEvidence } from "./evidence.ts";
import type { Finding } from "./finding.ts";
import { type FieldValue, writeFrontMatter } from "./front-matter.ts";
import { draftPath } from "./layout.ts";
import { code, list, paragraph, section, serialize } from "./markdown.ts";

/** What a draft keeps while its finding changes. */
export interface Identity {
  id: string;
  name: string;
  generatedAt: string;
  updatedAt?: string | undefined;
  queuedAt?: string | undefined;
}

/** One project is written as a plain value. */
export function projectField(projects: string[]): FieldValue | undefined {
  return projects.length > 1 ? projects : projects[0];
}

/** What an agent wrote has no measured confidence. */
type Written = Omit<Finding, "id" | "related" | "origin" | "confidence"> & { origin: Origin; confidence?: number };

/** A finding as a draft's whole text. `related` holds the names for See also. */
export function writeMinedDraft(finding: Written, identity: Identity, related: string[]): string {
  const seeAlso = section("See also", list(related.map((name) => paragraph(code(name)))));
  const body = serialize([...finding.body, ...seeAlso]);
  const evidence = writeEvidence(draftPath(identity.name), finding.evidence, finding.runs, finding.countedSteps);
  const what = {
    name: identity.name,
    description: finding.description,
    category: finding.category,
    handbook: finding.handbook,
    about: finding.about,
  };
  const where = { project: projectField(finding.projects), source_session: finding.sourceSession };
  const rest = {
    status: "draft",
    requires: finding.requires,
    platforms: finding.platforms,
    id: identity.id,
    origin: finding.origin,
    pattern: finding.signature,
  };
  const frontMatter = writeFrontMatter({
    ...what,
    confidence: finding.confidence,
    occurrences: finding.occurrences,
    ...where,
    generated_at: identity.generatedAt,
    updated_at: identity.updatedAt,
    ...rest,
    mined_confidence: finding.confidence,
    checksum: `${digest(writeFrontMatter({ ...what, ...where, ...rest }) + body)}-${digest(evidence)}`,
    queued_at: identity.queuedAt,
  });
  return `${frontMatter}\n${body}\n${evidence}`;
}
