// The lock is a folder that holds one file, named for its holder. It is taken by renaming a full folder into place,
// and broken by unlinking that one name, so two waiters cannot both break it or break each other's.
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../vault-schema/user-error.ts";
import { errorCode, ifPresent } from "./files.ts";
import { isAlive, newHolder } from "./lock-holder.ts";

export class VaultBusy extends UserError {}

export interface Lock {
  release: () => void;
}

function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    // Windows answers EPERM where the others say that the folder is not empty.
    if (["ENOTEMPTY", "EEXIST", "EPERM"].includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

function removeLock(path: string, holder: string | undefined): void {
  if (holder) rmSync(join(path, holder), { force: true });
  try {
    rmdirSync(path);
  } catch {
    // Someone has taken it already.
  }
}

function prepareFolder(prepared: string, holder: string): void {
  try {
    mkdirSync(prepared, { recursive: true });
    writeFileSync(join(prepared, holder), "");
  } catch (error) {
    if (!["EACCES", "EPERM", "EROFS"].includes(errorCode(error) ?? "")) throw error;
    throw new UserError(`the vault cannot be written: ${dirname(prepared)} is read-only or another user's`);
  }
}

/** Removes the prepared lock folders of processes that were killed while they waited. */
function dropAbandonedFolders(path: string): void {
  const [folder, prefix] = [dirname(path), `${basename(path)}-`];
  for (const name of readdirSync(folder)) {
    if (name.startsWith(prefix) && !isAlive(name.slice(prefix.length)))
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}

export async function acquireLock(path: string, waitMs: number): Promise<Lock> {
  const me = newHolder();
  const prepared = `${path}-${me}`;
  const deadline = performance.now() + waitMs;
  prepareFolder(prepared, me);
  while (!tryRename(prepared, path)) {
    const holder = ifPresent(() => readdirSync(path))?.[0];
    if (holder === undefined || !isAlive(holder)) {
      removeLock(path, holder);
    } else if (performance.now() < deadline) {
      await sleep(20);
    } else {
      rmSync(prepared, { recursive: true });
      throw new VaultBusy(`the vault is in use by process ${holder.split("-")[0]}; try again when it has finished`);
    }
  }
  dropAbandonedFolders(path);
  return { release: () => removeLock(path, me) };
}
