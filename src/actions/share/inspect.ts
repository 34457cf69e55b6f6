import { join } from "node:path";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { hasProgram } from "../../agents/surroundings/programs.ts";
import { filesFolder } from "../../authoring/file-path.ts";
import { type Inspection, inspectSkill } from "../../sharing/import/inspection.ts";
import { type PackedFile, packFile } from "../../sharing/skill-package.ts";
import { tryGit } from "../../vault/git.ts";
import { travellingFiles } from "../../vault/live.ts";
import { localByName } from "../../vault/local-files.ts";
import type { Vault } from "../../vault/vault.ts";
import { examiner } from "../maintain/staleness.ts";

/** The files that come with a draft or skill, and travel with it. */
export function packedFilesOf({ dir }: Vault, guide: Draft | Skill): PackedFile[] {
  if (guide.files.length === 0) return [];
  const folder = filesFolder(guide);
  // No scan may have seen a `.env` yet.
  const isLocal = (path: string): boolean =>
    !!localByName(path) && tryGit(dir, ["ls-files", "--", `:(literal)${folder}/${path}`]).stdout.length === 0;
  return travellingFiles(join(dir, folder))
    .filter((path) => guide.files.includes(`${folder}/${path}`) && !isLocal(path))
    .map((path) => packFile(join(dir, folder), path));
}

/** What each of these imported drafts or skills brings and needs. Runs nothing. */
export async function inspect(vault: Vault, guides: (Draft | Skill)[]): Promise<Inspection[]> {
  const [examine, lacking] = [await examiner(vault), new Map<string, boolean>()];
  function lacks(program: string): boolean {
    if (!lacking.has(program)) lacking.set(program, hasProgram(program, []) === false);
    return lacking.get(program) === true;
  }
  return guides.map((guide) => {
    const inspection = inspectSkill(guide, packedFilesOf(vault, guide), lacks);
    // A manual's sentences hold no command, and searching them for one takes a quarter of an import's time.
    const passages = guide.passages.filter(({ code, markdown }) => code.length > 0 || markdown.includes("]("));
    const { state, reasons } = examine({ ...guide, passages, folder: filesFolder(guide) });
    const stale = (state === "stale" ? reasons : []).map((reason) =>
      reason.replace(/(?<=`) is .*/, "").replace(/^its file `(?:\.\/)?/, "the file `"),
    );
    const missing = [...inspection.missing, ...stale];
    return { ...inspection, missing: [...new Set(missing)] };
  });
}
