import { join } from "node:path";
import { memoize } from "es-toolkit/function";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { filesFolder } from "../../../vault-schema/skill-file-path.ts";
import { hasProgram } from "../../agents/surroundings/programs.ts";
import { examiner } from "../../lifecycle/check/examine.ts";
import { nameOfNeed } from "../../lifecycle/check/staleness.ts";
import { tryGit } from "../../vault/git.ts";
import { travellingFiles } from "../../vault/live.ts";
import { localByName } from "../../vault/local-files.ts";
import type { Vault } from "../../vault/vault.ts";
import { type PackedFile, packFile } from "../skill-package.ts";
import { type Inspection, inspectSkill } from "./inspection.ts";

/** The files that come with a draft or skill, and travel with it. */
export function packedFilesOf({ dir }: Vault, lesson: Draft | Skill): PackedFile[] {
  if (lesson.files.length === 0) return [];
  const folder = filesFolder(lesson);
  // No scan may have seen a `.env` yet.
  const isLocal = (path: string): boolean =>
    !!localByName(path) && tryGit(dir, ["ls-files", "--", `:(literal)${folder}/${path}`]).stdout.length === 0;
  return travellingFiles(join(dir, folder))
    .filter((path) => lesson.files.includes(`${folder}/${path}`) && !isLocal(path))
    .map((path) => packFile(join(dir, folder), path));
}

/** Gives the function that tells what an imported draft or skill brings and needs. It runs nothing. */
export async function inspector(vault: Vault): Promise<(lesson: Draft | Skill) => Inspection> {
  const examine = await examiner(vault);
  const lacks = memoize((program: string) => hasProgram(program, []) === false);
  return (lesson) => {
    const inspection = inspectSkill(lesson, packedFilesOf(vault, lesson), lacks);
    // A manual's sentences are no commands that it needs.
    const passages = lesson.passages.filter(({ code, markdown }) => code.length > 0 || markdown.includes("]("));
    const { missing = [] } = examine({ ...lesson, passages, folder: filesFolder(lesson) });
    return { ...inspection, missing: [...new Set([...inspection.missing, ...missing.map(nameOfNeed)])] };
  };
}

export async function inspect(vault: Vault, lessons: (Draft | Skill)[]): Promise<Inspection[]> {
  return lessons.map(await inspector(vault));
}
