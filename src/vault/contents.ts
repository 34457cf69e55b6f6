// Drafts, skills, the archive and decisions, as they are on disk now.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Contents, Decision, Draft, Skill } from "../../vault-schema/contents.ts";
import { attachmentsFolder, EVIDENCE_FILE, SKILL_FILE, WHY_ARCHIVED_FILE } from "../../vault-schema/layout.ts";
import { listFiles } from "./files.ts";
import { localPaths } from "./local-record.ts";
import { type NoteSource, readNotes, readNotesIn } from "./note-cache.ts";
import { isLitter } from "./skill-files.ts";
import type { Vault } from "./vault.ts";

const NOTE = /\.(md|markdown)$/i;

/** The files in a folder, apart from local files and editors' litter. */
function ownFiles({ dir }: Vault, folder: string, without: Set<string>): string[] {
  return listFiles(dir, folder, { hidden: true, without }).filter(
    (path) => !isLitter(path) && !path.includes("/.git/"),
  );
}

function draftSource(vault: Vault, path: string, without: Set<string>): NoteSource<Draft> {
  const folder = attachmentsFolder(path);
  // Few drafts have one, and a failed listing takes ten times as long as this look.
  const files = existsSync(join(vault.dir, folder)) ? ownFiles(vault, folder, without) : [];
  return {
    paths: [path, ...files],
    parse: async (read) => (await import("../../vault-schema/draft.ts")).parseDraft(path, await read(path), files),
  };
}

function skillSource(vault: Vault, folder: string, without: Set<string>): NoteSource<Skill> {
  const files = ownFiles(vault, folder, without);
  const own = [SKILL_FILE, EVIDENCE_FILE, WHY_ARCHIVED_FILE].map((name) => `${folder}/${name}`);
  return {
    paths: [`${folder}/${SKILL_FILE}`, ...files],
    async parse(read) {
      const { parseSkill } = await import("../../vault-schema/skill.ts");
      const [skill = "", evidence, whyArchived] = await Promise.all(
        own.map((path) => (files.includes(path) ? read(path) : undefined)),
      );
      return parseSkill(folder, { skill, evidence, whyArchived, others: files.filter((path) => !own.includes(path)) });
    },
  };
}

export async function readContents(vault: Vault): Promise<Contents> {
  const without = localPaths(vault);
  const paths = ["drafts", "skills", "archive"].flatMap((folder) => listFiles(vault.dir, folder, { without }));
  const folders = new Set(
    paths.flatMap((path) => /^((?:skills|archive)\/[^/]+(?<!\.files))\/SKILL\.md$/.exec(path)?.[1] ?? []),
  );
  // A person may sort drafts into folders of their own.
  const drafts = paths.filter(
    (path) => NOTE.test(path) && !/^skills\/|\.files\//.test(path) && !folders.has(path.split("/", 2).join("/")),
  );
  const { values, unreadable } = await readNotes<Draft | Skill>(vault, "contents", [
    ...drafts.map((path) => draftSource(vault, path, without)),
    ...[...folders].map((folder) => skillSource(vault, folder, without)),
  ]);
  const live = values.filter(({ archived }) => !archived);
  return {
    drafts: live.filter((lesson) => lesson.kind === "draft"),
    skills: live.filter((lesson) => lesson.kind === "skill"),
    archive: values.filter(({ archived }) => archived),
    unreadable,
  };
}

export async function parseDecision(path: string, text: string): Promise<Decision> {
  return (await import("../../vault-schema/decision.ts")).parseDecision(path, text);
}

/** Oldest first. */
export async function readDecisions(vault: Vault): Promise<Decision[]> {
  return (await readNotesIn(vault, "decisions", parseDecision, NOTE)).values;
}
