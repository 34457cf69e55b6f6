// Git moves only what it holds. So the local files in a skill's folder in the vault are moved after it.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { filesFolder } from "../../../vault-schema/skill-file-path.ts";
import { readContents } from "../../vault/contents.ts";
import { git } from "../../vault/git.ts";
import { hideLocalFiles } from "../../vault/hide-local-files.ts";
import { listShelves, shelve, unshelve } from "../../vault/kept.ts";
import { localRecordPath, readLocalFolders } from "../../vault/local-record.ts";
import { writeJson } from "../../vault/machine-state.ts";
import type { Vault } from "../../vault/vault.ts";
import { ownerOf } from "./owner.ts";

const PLACE = "vault";

export async function followLocalFiles(vault: Vault): Promise<void> {
  const folders = readLocalFolders(vault);
  if (folders.length === 0 && !listShelves(vault).some(({ place }) => place === PLACE)) return;
  const { skills, archive, drafts } = await readContents(vault);
  let hasMoved = false;
  for (const record of folders) {
    const lesson = [...skills, ...archive, ...drafts].find((one) => filesFolder(one) === record.folder);
    if (lesson) record.owner = ownerOf(lesson);
    else if (record.owner && isVacated(vault, record.folder)) {
      const name = basename(record.folder, ".files");
      shelve(vault, join(vault.dir, record.folder), { name, owner: record.owner, place: PLACE });
      hasMoved = true;
    }
  }
  writeJson(localRecordPath(vault), folders);
  for (const lesson of [...skills, ...drafts]) {
    if (unshelve(vault, join(vault.dir, filesFolder(lesson)), { owner: ownerOf(lesson), place: PLACE }))
      hasMoved = true;
  }
  if (hasMoved) await hideLocalFiles(vault, ["skills", "archive", "drafts"]);
}

/** A note that cannot be read still has its folder, and so has one whose deletion is not settled yet. */
function isVacated({ dir }: Vault, folder: string): boolean {
  const note = folder.endsWith(".files") ? folder.replace(/\.files$/, ".md") : `${folder}/${SKILL_FILE}`;
  return !existsSync(join(dir, note)) && git(dir, ["ls-files", "--", `:(literal)${folder}`]) === "";
}
