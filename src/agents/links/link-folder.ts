// Brings one of the hosts' folders in line with `.live/`, touching only what is provably ours.

import { existsSync, lstatSync, readlinkSync, symlinkSync, unlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { nameForHosts } from "../../../vault-schema/names.ts";
import { namesAt } from "../../hosts/disk.ts";
import { errorCode } from "../../vault/files.ts";
import { unshelve } from "../../vault/kept.ts";
import { livePath, markCopy, readCopyMark, readLive } from "../../vault/live.ts";
import { copySkill, discardCopy, isEdited } from "../../vault/live-copy.ts";
import type { Located } from "../../vault/machine-state.ts";
import { fileKey } from "../../vault/stamp.ts";
import type { LinkedFolder, MachineRecord } from "../connections.ts";

/** What file systems without links answer. */
const NO_LINKS = ["EPERM", "ENOSYS", "ENOTSUP", "EOPNOTSUPP", "EINVAL", "EIO"];

/** The path of `.live/`, then its earlier one if the vault was moved. A link into either is ours. */
export type LiveFolders = [string, ...string[]];

export function liveFolders(vault: Located, record: MachineRecord): LiveFolders {
  return [livePath(vault), ...(record.live ? [record.live] : [])];
}

function isEditedCopy(copy: string): boolean {
  return isEdited(copy, readCopyMark(copy) ?? { files: {} });
}

/** Each host's folder has local files of its own. */
function placeOf(copy: string): string {
  return `copy-${fileKey(dirname(copy))}`;
}

function removeCopy(copy: string, [live]: LiveFolders): void {
  const name = basename(copy);
  const { files = {}, owner = fileKey(name) } = readCopyMark(copy) ?? {};
  discardCopy({ dir: dirname(live) }, copy, files, { name, owner, place: placeOf(copy) });
}

function kindOf(path: string, live: LiveFolders): "absent" | "link" | "copy" | "foreign" {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return "absent";
  const origin = stats.isSymbolicLink()
    ? dirname(resolve(dirname(path), readlinkSync(path)))
    : readCopyMark(path)?.live;
  if (origin === undefined || !live.includes(origin)) return "foreign";
  return stats.isSymbolicLink() ? "link" : "copy";
}

export function linksIn(folder: string, live: LiveFolders): string[] {
  return namesAt(folder).filter((name) => ["link", "copy"].includes(kindOf(join(folder, name), live)));
}

function tryLink(target: string, path: string): boolean {
  try {
    // On Windows a junction needs no privilege. Elsewhere the type is ignored.
    symlinkSync(target, path, "junction");
    return true;
  } catch (error) {
    if (NO_LINKS.includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

function linkOrCopy(path: string, target: string, live: LiveFolders): "link" | "copy" | "foreign" {
  const kind = kindOf(path, live);
  if (kind === "foreign" || (kind === "link" && resolve(readlinkSync(path)) === target)) return kind;
  if (kind === "link") unlinkSync(path);
  if (kind !== "copy" && tryLink(target, path)) return "link";
  // An edited copy is left until a writer has made a draft of it.
  if (kind !== "copy" || !isEditedCopy(path)) {
    const [vault, before] = [{ dir: dirname(live[0]) }, readCopyMark(path)];
    const { owner, files } = readLive(vault).find(({ name }) => name === basename(target)) ?? {};
    if (owner) unshelve(vault, path, { owner, place: placeOf(path) });
    const copied = copySkill(target, path, before?.files ?? {}, files && Object.keys(files));
    markCopy(path, { ...before, live: live[0], owner, files: copied });
  }
  return "copy";
}

/** The skill in `.live/` that hosts know by this name. */
export function liveName(live: string, known: string): string {
  return existsSync(join(live, known)) ? known : (namesAt(live).find((name) => nameForHosts(name) === known) ?? known);
}

/** Takes each skill's `nameForHosts`. The folder must exist if any are wanted in it. */
export function linkFolder(folder: string, wanted: string[], live: LiveFolders): LinkedFolder {
  const result: LinkedFolder = { names: [], copies: [], taken: [] };
  // What goes comes first, so that a renamed skill's copy gets the local files of the old one.
  for (const name of [...namesAt(folder).filter((one) => !wanted.includes(one)), ...new Set(wanted)]) {
    const path = join(folder, name);
    const target = wanted.includes(name) && join(live[0], liveName(live[0], name));
    const isWanted = target && existsSync(target);
    const kind = isWanted ? linkOrCopy(path, target, live) : kindOf(path, live);
    if (kind === "foreign" || kind === "absent") {
      if (isWanted) result.taken.push(name);
    } else if (isWanted || (kind === "copy" && isEditedCopy(path))) {
      result.names.push(name);
      if (kind === "copy") result.copies.push(name);
    } else if (kind === "link") unlinkSync(path);
    else removeCopy(path, live);
  }
  return result;
}
