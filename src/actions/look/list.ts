import { appliesTo, byConfidence, type Draft, type Guide, type Skill } from "../../../vault-schema/contents.ts";
import type { Fault } from "../../../vault-schema/user-error.ts";
import { sessionsSince } from "../../curator/reminders.ts";
import type { Verdict } from "../../curator/verdict.ts";
import type { Vault } from "../../vault/vault.ts";
import { previewCuration } from "../curate/curate.ts";
import { checkProjects } from "../find/which-project.ts";

export const SHELVES = ["drafts", "skills", "archive", "dismissed"] as const;
export type Shelf = (typeof SHELVES)[number];

export interface Listing {
  drafts: Verdict[];
  skills: Skill[];
  unreadable: Fault[];
  /** With the sessions in which a dismissed draft's work has recurred since. */
  archive: { guide: Draft | Skill; sessionsSince: number | undefined }[];
}

async function listArchive(vault: Vault, guides: (Draft | Skill)[]): Promise<Listing["archive"]> {
  const rejected = guides.filter(
    (guide): guide is Draft => guide.kind === "draft" && guide.archived?.cause === "rejected",
  );
  const findings = rejected.length > 0 ? (await (await import("../findings.ts")).readFindings(vault)).findings : [];
  const since: Map<Guide, number> = sessionsSince(rejected, findings);
  return guides.map((guide) => ({ guide, sessionsSince: since.get(guide) }));
}

/** Without a shelf, the drafts and the skills. */
export async function listGuides(vault: Vault, shelf?: Shelf, project?: string): Promise<Listing> {
  const { situation, verdicts } = await previewCuration(vault);
  const { skills, archive, unreadable } = situation.contents;
  if (project !== undefined) await checkProjects(vault, [project], situation.contents);
  const isWanted = (guide: Guide): boolean => project === undefined || appliesTo(guide, project);
  const archived = archive.filter(
    ({ archived }) => shelf === "archive" || (shelf === "dismissed" && archived?.cause === "rejected"),
  );
  return {
    drafts: (!shelf || shelf === "drafts" ? verdicts : [])
      .filter(({ draft }) => isWanted(draft))
      .sort((a, b) => byConfidence(a.draft, b.draft)),
    skills: (!shelf || shelf === "skills" ? skills : []).filter(isWanted),
    unreadable,
    archive: await listArchive(vault, archived.filter(isWanted)),
  };
}
