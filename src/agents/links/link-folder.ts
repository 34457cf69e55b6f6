// Brings one of the hosts' folders in line with `.live/`, touching only what is provably ours.
import { existsSync, lstatSync, readlinkSync, rmSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { errorCode } from "../../vault/files.ts";
import { COPY_MARK, copySkill, type FileIds, fileIds } from "../../vault/live.ts";
import { readJson, writeJson } from "../../vault/machine-state.ts";
import type { LinkedFolder } from "../connections.ts";
import { namesAt } from "../disk.ts";

/** What file systems without links answer. */
const NO_LINKS = ["EPERM", "ENOSYS", "ENOTSUP", "EOPNOTSUPP", "EINVAL", "EIO"];

interface CopyMark {
  live: string;
  files: FileIds;
}

/** `.live/` as it is now, then where it has been. */
export type LiveFolders = [string, ...string[]];

export function readCopyMark(copy: string): CopyMark | undefined {
  return readJson(join(copy, COPY_MARK));
}

/** Records a copy's files as seen, so that a change to them is no longer waiting to become a draft. */
export function markCopy(copy: string, live: string): void {
  writeJson(join(copy, COPY_MARK), { live, files: fileIds(copy) });
}

function isEditedCopy(copy: string): boolean {
  const files = fileIds(copy);
  return Object.keys(files).length > 0 && JSON.stringify(files) !== JSON.stringify(readCopyMark(copy)?.files);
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

function place(path: string, target: string, live: LiveFolders): "link" | "copy" | "foreign" {
  const kind = kindOf(path, live);
  if (kind === "foreign" || (kind === "link" && resolve(readlinkSync(path)) === target)) return kind;
  if (kind === "link") unlinkSync(path);
  if (kind !== "copy" && tryLink(target, path)) return "link";
  // An edited copy is left until a writer has made a draft of it.
  if (kind !== "copy" || !isEditedCopy(path)) {
    copySkill(target, path);
    markCopy(path, live[0]);
  }
  return "copy";
}

/** The folder must exist if any names are wanted in it. */
export function linkFolder(folder: string, wanted: string[], live: LiveFolders): LinkedFolder {
  const left: LinkedFolder = { names: [], copies: [], taken: [] };
  for (const name of new Set([...wanted, ...namesAt(folder)])) {
    const path = join(folder, name);
    const isWanted = wanted.includes(name) && existsSync(join(live[0], name));
    const kind = isWanted ? place(path, join(live[0], name), live) : kindOf(path, live);
    if (kind === "foreign" || kind === "absent") {
      if (isWanted) left.taken.push(name);
    } else if (isWanted || (kind === "copy" && isEditedCopy(path))) {
      left.names.push(name);
      if (kind === "copy") left.copies.push(name);
    } else if (kind === "link") unlinkSync(path);
    else rmSync(path, { recursive: true });
  }
  return left;
}
