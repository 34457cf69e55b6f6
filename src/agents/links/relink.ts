// The only writer of links, and of the machine's record.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "../../vault/files.ts";
import { readLive } from "../../vault/live.ts";
import { acquireLock } from "../../vault/lock.ts";
import { hasState, statePath, writeJson } from "../../vault/machine-state.ts";
import type { Vault } from "../../vault/vault.ts";
import { type LinkedFolder, type MachineRecord, readRecord, recordPath } from "../connections.ts";
import { createFolder, removeEmptyFolders } from "./created-folders.ts";
import { excludeLine, writeExcludes } from "./git-exclude.ts";
import { type LiveFolders, linkFolder, liveFolders } from "./link-folder.ts";
import { type WantedFolder, wantedLinks } from "./wanted-links.ts";

/** Links have a lock of their own, held for moments, so a session gets them while a long scan holds the vault. */
const WAIT_MS = 3000;

function updateFolder(record: MachineRecord, folder: string, wanted: WantedFolder, live: LiveFolders): LinkedFolder {
  const { root, repository, names } = wanted;
  try {
    if (names.length > 0) createFolder(record, folder);
    return { root, repository, ...linkFolder(folder, names, live) };
  } catch (error) {
    // One folder that is closed to us must not stop the others, or the command that changed the vault.
    if (!errorCode(error)) throw error;
    const before = record.linked[folder] ?? { names: [], copies: [], taken: [] };
    return { ...before, root, repository, failure: (error as Error).message };
  }
}

function hideFromGit(record: MachineRecord, live: LiveFolders): void {
  const files = [
    ...Object.entries(record.linked).map(([folder, linked]) => ({
      ...linked,
      hidden: linked.names.map((name) => join(folder, name)),
    })),
    ...record.connections,
  ];
  const lines = new Map<string, string[]>(record.repositories.map((repository) => [repository, []]));
  for (const { root, repository, hidden = [] } of files) {
    if (!root || !repository) continue;
    lines.set(repository, [...(lines.get(repository) ?? []), ...hidden.map((path) => excludeLine(root, path))]);
  }
  for (const [repository, own] of lines) {
    try {
      writeExcludes(record, repository, own, live);
    } catch (error) {
      if (!errorCode(error)) throw error;
      for (const linked of Object.values(record.linked)) {
        if (linked.repository === repository) linked.failure ??= (error as Error).message;
      }
    }
  }
  record.repositories = [...lines].flatMap(([repository, own]) => (own.length > 0 ? repository : []));
}

function updateLinks(vault: Vault, record: MachineRecord, alsoIn: string[]): void {
  const live = liveFolders(vault, record);
  const wanted = wantedLinks(record, readLive(vault), vault.settings);
  const unrecorded = alsoIn.filter((folder) => existsSync(folder)).map((folder) => realpathSync(folder));
  for (const folder of new Set([...unrecorded, ...Object.keys(record.linked), ...wanted.keys()])) {
    const left = updateFolder(record, folder, wanted.get(folder) ?? { ...record.linked[folder], names: [] }, live);
    if (wanted.has(folder) || left.names.length > 0) record.linked[folder] = left;
    else delete record.linked[folder];
    if (left.root && !existsSync(left.root))
      record.movedFrom = [...new Set([...(record.movedFrom ?? []), dirname(left.root)])];
  }
  hideFromGit(record, live);
  removeEmptyFolders(record);
  record.live = live[0];
}

/** Changes the record, then makes every link follow it and `.live/`. `alsoIn` names folders that the record may lack. */
export async function relink(
  vault: Vault,
  change: (record: MachineRecord) => void = () => {},
  alsoIn: string[] = [],
): Promise<MachineRecord> {
  // Removing the links of a vault that has been deleted must not create it again.
  const lock = hasState(vault) ? await acquireLock(statePath(vault, "links-lock"), WAIT_MS) : undefined;
  try {
    const record = readRecord(vault);
    change(record);
    updateLinks(vault, record, alsoIn);
    if (lock) writeJson(recordPath(vault), record);
    return record;
  } finally {
    lock?.release();
  }
}
