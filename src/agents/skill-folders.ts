// Where the hosts look for skills, and what lies there that Wellworn did not put there.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import { namesAt } from "../hosts/disk.ts";
import { canRunHooks, HOST_NAMES, HOSTS, type HostName } from "../hosts/index.ts";
import { COPY_MARK, LIVE } from "../vault/live.ts";
import { expandHome } from "../vault/vault.ts";
import type { Connection } from "./connections.ts";

const SHARED = ".agents";

function observedHosts(): HostName[] {
  return HOST_NAMES.filter(canRunHooks);
}

export function userSkillFolders(): string[] {
  const folders = [...observedHosts().map((host) => HOSTS[host].folder()), join(homedir(), SHARED)];
  return folders.map((folder) => join(folder, "skills"));
}

export function projectSkillFolders(root: string): string[] {
  const folders = [...observedHosts().map((host) => HOSTS[host].projectFolder), SHARED];
  return folders.map((folder) => join(root, folder, "skills"));
}

/** Where the skills that apply everywhere are linked for this host. */
export function userLinkFolders({ host, folder }: Connection, settings: Settings): string[] {
  const own: Partial<Record<HostName, string>> = {
    "claude-code": join(folder, "skills"),
    // GEMINI_CLI_HOME moves the shared folder too.
    gemini: join(dirname(folder), SHARED, "skills"),
    codefuse: resolve(homedir(), expandHome(settings.hosts.codefuse_skills)),
  };
  return [...(own[host] ? [own[host]] : []), join(homedir(), SHARED, "skills")];
}

/** Nothing for CodeFuse, which has no known folder in a project. */
export function projectLinkFolder(host: HostName, root: string): string | undefined {
  const { sharedFolder, projectFolder } = HOSTS[host];
  return host === "codefuse" ? undefined : join(root, sharedFolder ?? projectFolder, "skills");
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
