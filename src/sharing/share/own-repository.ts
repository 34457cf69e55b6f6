// A skill that is proposed to its own project's repository is of use only where that project's agents look for it.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Skill } from "../../../vault-schema/contents.ts";
import { commonest } from "../../../vault-schema/tally.ts";
import { remoteName } from "../../capture/projects/remote.ts";
import { SHARED_FOLDER } from "../../hosts/host.ts";
import { HOSTS } from "../../hosts/index.ts";
import { ifPresent } from "../../vault/files.ts";
import { tryGit } from "../../vault/git.ts";
import { listShards, readLedger } from "../../vault/ledger.ts";
import { checkoutOf, readProjects } from "../../vault/projects.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Target } from "./target.ts";

/** The same for every spelling of one repository's address or path. */
function identityOf(address: string, from = "."): string {
  const path = resolve(from, address.replace(/^file:\/\//, ""));
  return remoteName(address) ?? (ifPresent(() => realpathSync(path)) ?? path).replace(/[\\/]\.git$/, "");
}

/** A clone of a fork knows the project's repository as another remote than `origin`. */
function identitiesAt(checkout: string): string[] {
  const listed = tryGit(checkout, ["remote", "--verbose"]).stdout.toString();
  return [checkout, ...(listed.match(/(?<=\t).+(?= \(fetch\))/g) ?? [])].map((one) => identityOf(one, checkout));
}

/** The folder of skills that most of the project's work would load. Nothing for a repository of another kind. */
export async function folderInOwnRepository(vault: Vault, skill: Skill, target: Target): Promise<string | undefined> {
  const shards = listShards(vault).filter(({ project }) => skill.projects.includes(project));
  const entries = await readLedger(vault, shards);
  const checkouts = (await readProjects(vault, shards)).flatMap((project) => checkoutOf(project) ?? []);
  const own = [...entries.flatMap(({ remotes }) => remotes), ...checkouts.flatMap(identitiesAt)];
  const { hosted, url = "" } = target;
  if (!own.includes(identityOf(hosted ? `https://${hosted.host}/${hosted.owner}/${hosted.name}` : url)))
    return undefined;
  const folders = new Map(Object.entries(HOSTS).map(([name, host]) => [name, host.projectSkillsIn]));
  const used = entries.flatMap(({ host }) => folders.get(host) ?? []);
  return `${commonest(used, String)[0] ?? SHARED_FOLDER}/skills`;
}
