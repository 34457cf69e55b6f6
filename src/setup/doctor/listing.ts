// Hosts give the model a list of skills of limited size, and drop descriptions from one that is longer.

import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { sumBy } from "../../../vault-schema/tally.ts";
import type { MachineRecord } from "../../agents/connections.ts";
import { ownCommand } from "../../agents/own-command.ts";
import { projectLinkFolder } from "../../agents/skill-folders.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { namesAt } from "../../hosts/disk.ts";
import { HOST_NAMES, HOSTS, type HostName } from "../../hosts/index.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Diagnosis, orOk } from "./diagnosis.ts";

function entryLength(file: string): number {
  try {
    const { description, "disable-model-invocation": isHidden } = parseNote(file, readText(file) ?? "").data;
    if (typeof description !== "string" || String(isHidden) === "true") return 0;
    return `- ${basename(dirname(file))}: ${description}\n`.length;
  } catch {
    return 0;
  }
}

function lengthOf(folder: string | undefined, longestEntry: number): number {
  const files = folder ? namesAt(folder).map((name) => join(folder, name, SKILL_FILE)) : [];
  return sumBy(files, (file) => Math.min(entryLength(file), longestEntry));
}

function checkHost(vault: Vault, { connections, workplaces }: MachineRecord, host: HostName): Diagnosis[] {
  const { skillListing } = wiringOf(host);
  const own = connections.filter((connection) => connection.host === host);
  if (!skillListing || own.length === 0) return [];
  const { longestEntry, setting } = skillListing;
  const userFolders = own.map(({ root, folder }) => join(root ? HOSTS[host].folder() : folder, "skills"));
  const shared = Math.max(...userFolders.map((folder) => lengthOf(folder, longestEntry)));
  const roots = Object.values(workplaces).flatMap(({ root }) => (root && root !== homedir() ? root : []));
  const [fullest = { where: "", length: shared }] = roots
    .map((root) => ({ where: ` in ${root}`, length: shared + lengthOf(projectLinkFolder(host, root), longestEntry) }))
    .sort((a, b) => b.length - a.length);
  const budget = skillListing.budget();
  const found = `The skills in its folders take ${fullest.length} of the about ${budget} characters that ${HOSTS[host].title} lists${fullest.where}.`;
  const fix = `Unlink some (${ownCommand(vault, "tier", "NAME", "cold")}), or raise its ${setting}.`;
  return orOk("listing", fullest.length > budget ? [{ state: "note", found, fix }] : [], found);
}

export function checkListing(vault: Vault, record: MachineRecord): Diagnosis[] {
  return HOST_NAMES.flatMap((host) => checkHost(vault, record, host));
}
