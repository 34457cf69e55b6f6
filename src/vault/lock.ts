// The lock is a folder that holds one file, named for its holder. It is taken by renaming a full folder into place,
// and broken by unlinking that one name, so two waiters cannot both break it or break each other's.
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../vault-schema/user-error.ts";
import { errorCode, ifPresent } from "./files.ts";

/** No work under the lock takes this long, so an older holder is another process that was given its id. */
const LONGEST_HOLD_SECONDS = 2 * 60 * 60;

export class VaultBusy extends UserError {}

export interface Lock {
  /** The last holder died at work, and git's own lock files may be left from it. */
  inherited: boolean;
  release: () => void;
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Ages are in seconds since boot, which a change of the clock does not move. */
function isAlive(holder: string): boolean {
  const [pid = 0, since = 0] = holder.split("-").map(Number);
  const age = uptime() - since;
  return pid > 0 && age >= 0 && age < LONGEST_HOLD_SECONDS && isRunning(pid);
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

function vacate(path: string, holder: string | undefined): void {
  if (holder) rmSync(join(path, holder), { force: true });
  try {
    rmdirSync(path);
  } catch {
    // Someone has taken it already.
  }
}

export async function acquireLock(path: string, waitMs: number): Promise<Lock> {
  const me = `${process.pid}-${Math.floor(uptime())}-${Math.random().toString(36).slice(2)}`;
  const offer = `${path}-${me}`;
  const deadline = performance.now() + waitMs;
  let inherited = false;
  mkdirSync(offer, { recursive: true });
  writeFileSync(join(offer, me), "");
  while (!tryRename(offer, path)) {
    const holder = ifPresent(() => readdirSync(path))?.[0];
    if (holder === undefined || !isAlive(holder)) {
      inherited ||= holder !== undefined;
      vacate(path, holder);
    } else if (performance.now() < deadline) {
      await sleep(20);
    } else {
      rmSync(offer, { recursive: true });
      throw new VaultBusy(`the vault is in use by process ${holder.split("-")[0]}; try again when it has finished`);
    }
  }
  return { inherited, release: () => vacate(path, me) };
}

/** Git holds its locks for moments, except while a person types a commit message. */
const ABANDONED_GIT_LOCK_MS = 10 * 60 * 1000;

/** Waits briefly for a git command that is running, and clears the locks of one that was killed. */
export async function clearGitLocks(paths: string[], inherited: boolean): Promise<void> {
  for (const path of paths) {
    for (let tries = 0; ; tries++) {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) break;
      const isOld = Math.abs(Date.now() - stats.mtimeMs) > ABANDONED_GIT_LOCK_MS;
      if (isOld || (inherited && tries >= 10)) rmSync(path, { force: true });
      else if (tries < 100) await sleep(20);
      else throw new VaultBusy(`git is at work in the vault; if it is not, delete ${path}`);
    }
  }
}
