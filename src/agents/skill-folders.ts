// Where the hosts look for skills, and what lies there that Wellworn did not put there.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import { namesAt } from "../hosts/disk.ts";
import { SHARED_FOLDER } from "../hosts/host.ts";
import { canRunHooks, HOST_NAMES, HOSTS, type HostName } from "../hosts/index.ts";
import { COPY_MARK, LIVE } from "../vault/live.ts";
import { expandHome } from "../vault/vault.ts";
import type { Connection } from "./connections.ts";

/** Only the hosts whose sessions we see. */
const HOOKED = HOST_NAMES.filter(canRunHooks).map((name) => HOSTS[name]);

export function userSkillFolders(): string[] {
  const folders = [...HOOKED.map((host) => host.folder()), join(homedir(), SHARED_FOLDER)];
  return folders.map((folder) => join(folder, "skills"));
}

export function projectSkillFolders(root: string): string[] {
  const folders = [...HOOKED.map((host) => host.projectFolder), SHARED_FOLDER];
  return folders.map((folder) => join(root, folder, "skills"));
}

/** Where the skills that apply everywhere are linked for this host. */
export function userLinkFolders({ host, folder }: Connection, settings: Settings): string[] {
  const own = HOSTS[host].userSkills?.(folder, settings);
  const shared = join(homedir(), SHARED_FOLDER, "skills");
  return own === undefined ? [shared] : [resolve(homedir(), expandHome(own)), shared];
}

/** Nothing for a host that has no known folder in a project. */
export function projectLinkFolder(host: HostName, root: string): string | undefined {
  const { projectSkillsIn } = HOSTS[host];
  return projectSkillsIn && join(root, projectSkillsIn, "skills");
}

/** Where each entry of these folders has its SKILL.md, if it is a skill. */
function possibleSkillFiles(folders: string[]): string[] {
  return folders.flatMap((folder) => namesAt(folder).map((name) => join(folder, name, SKILL_FILE)));
}

/** The SKILL.md of each skill in these folders, without Wellworn's own links and copies. */
export function installedSkillFiles(folders: string[]): string[] {
  return possibleSkillFiles(folders)
    .filter((file) => existsSync(file) && !realpathSync.native(file).includes(`${sep}${LIVE}${sep}`))
    .filter((file) => !existsSync(join(dirname(file), COPY_MARK)));
}
