// The original of an adopted skill is moved aside whole, to where git does not look, and moved back as it was.
import { cpSync, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { errorCode } from "../../vault/files.ts";
import { livePath } from "../../vault/live.ts";
import { type Located, statePath } from "../../vault/machine-state.ts";
import type { Adoption, MachineRecord } from "../connections.ts";
import { linkFolder } from "./link-folder.ts";

export function keptPath(vault: Located, { kept }: Adoption): string {
  return statePath(vault, "adopted", kept);
}

function isThere(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function moveFolder(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
    // From one disk to another, the copy gets its name only once it is whole.
    cpSync(from, `${to}.tmp`, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    renameSync(`${to}.tmp`, to);
    rmSync(from, { recursive: true });
  }
}

export function setAside(vault: Located, adoption: Adoption): void {
  moveFolder(adoption.path, keptPath(vault, adoption));
}

/** Takes the link away, and tells whether the original is back. It stays kept if something else has taken its place. */
export function putBack(vault: Located, record: MachineRecord, adoption: Adoption): boolean {
  const [folder, kept] = [dirname(adoption.path), keptPath(vault, adoption)];
  if (isThere(kept)) {
    const linked = record.linked[folder];
    const others = linked?.names.filter((name) => name !== adoption.name && name !== basename(adoption.path)) ?? [];
    Object.assign(linked ?? {}, linkFolder(folder, others, [livePath(vault), ...(record.live ? [record.live] : [])]));
    if (isThere(adoption.path)) return false;
    moveFolder(kept, adoption.path);
  }
  record.adopted = record.adopted?.filter((other) => other.kept !== adoption.kept);
  return true;
}
