import { appliesTo, byConfidence, type Draft, type Lesson, type Skill } from "../../vault-schema/contents.ts";
import type { Fault } from "../../vault-schema/user-error.ts";
import { previewCuration } from "../curating/curate.ts";
import { sessionsSince } from "../curator/reminders.ts";
import type { Verdict } from "../curator/verdict.ts";
import { type Handbook, handbooksIn, outOfUse } from "../handbook/read.ts";
import { checkProjects } from "../lookup/which-project.ts";
import { catchUp } from "../scanning/catch-up.ts";
import type { Vault } from "../vault/vault.ts";

export const SHELVES = ["drafts", "skills", "archive", "dismissed"] as const;
export type Shelf = (typeof SHELVES)[number];

export interface Listing {
  drafts: Verdict[];
  skills: Skill[];
  handbooks: Handbook[];
  unreadable: Fault[];
  /** With the sessions in which a dismissed draft's work has recurred since. */
  archive: { lesson: Draft | Skill; sessionsSince: number | undefined }[];
}

async function listArchive(vault: Vault, lessons: (Draft | Skill)[]): Promise<Listing["archive"]> {
  const rejected = lessons.filter(
    (lesson): lesson is Draft => lesson.kind === "draft" && lesson.archived?.cause === "rejected",
  );
  const findings =
    rejected.length > 0 ? (await (await import("../drafting/findings.ts")).readFindings(vault)).findings : [];
  const since: Map<Lesson, number> = sessionsSince(rejected, findings);
  return lessons.map((lesson) => ({ lesson, sessionsSince: since.get(lesson) }));
}

/** Without a shelf, the drafts and the skills. */
export async function listLessons(vault: Vault, shelf?: Shelf, project?: string): Promise<Listing> {
  await catchUp(vault);
  const { situation, verdicts } = await previewCuration(vault);
  const { skills, unreadable } = situation.contents;
  if (project !== undefined) await checkProjects(vault, [project], situation.contents);
  const isWanted = (lesson: Lesson): boolean => project === undefined || appliesTo(lesson, project);
  const archived = outOfUse(situation.contents).filter(
    ({ archived }) => shelf === "archive" || (shelf === "dismissed" && archived?.cause === "rejected"),
  );
  return {
    drafts: (!shelf || shelf === "drafts" ? verdicts : [])
      .filter(({ draft }) => isWanted(draft))
      .sort((a, b) => byConfidence(a.draft, b.draft)),
    skills: (!shelf || shelf === "skills" ? skills : []).filter(isWanted),
    handbooks: handbooksIn(situation.contents),
    unreadable,
    archive: await listArchive(vault, archived.filter(isWanted)),
  };
}
