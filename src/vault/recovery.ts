// Puts right what a run that was killed, or that ran out of disk, has left in the repository.
import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { finishPending, PENDING_REF } from "./commit.ts";
import { createRepository } from "./create.ts";
import { listFiles } from "./files.ts";
import { gitFolder, resetIndex } from "./git.ts";
import { VaultBusy } from "./lock.ts";
import { statePath } from "./machine-state.ts";
import { dropDebris } from "./purge.ts";
import { hasRepository, type Vault } from "./vault.ts";

/** Git holds its locks for moments, except while a person types a commit message. */
const ABANDONED_GIT_LOCK_MS = 10 * 60 * 1000;
const GIT_LOCKS = ["index.lock", "HEAD.lock", "config.lock", "packed-refs.lock"];
const POLL_MS = 20;
/** A git whose parent was killed goes on to its end. */
const ORPHAN_WAIT_MS = 1000;
const GIT_WAIT_MS = 2000;

/** A file that exists while a writer works. If the next writer finds it, git's lock files may be left from a crash. */
function marker(vault: Vault): string {
  return statePath(vault, "at-work");
}

/** Waits briefly for a git command that is running, and clears the lock of one that was killed. */
async function clearGitLock(path: string, wasCutShort: boolean): Promise<void> {
  for (let waited = 0; ; waited += POLL_MS) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return;
    const isOld = Math.abs(Date.now() - stats.mtimeMs) > ABANDONED_GIT_LOCK_MS;
    if (isOld || (wasCutShort && waited >= ORPHAN_WAIT_MS)) rmSync(path, { force: true });
    else if (waited < GIT_WAIT_MS) await sleep(POLL_MS);
    else throw new VaultBusy(`git is at work in the vault; if it is not, delete ${path}`);
  }
}

export async function beginWork(vault: Vault): Promise<void> {
  const folder = gitFolder(vault.dir);
  const wasCutShort = existsSync(marker(vault));
  const refs = listFiles(folder, "refs");
  const locks = [...GIT_LOCKS, ...refs.filter((ref) => ref.endsWith(".lock"))];
  await Promise.all(locks.map((name) => clearGitLock(join(folder, name), wasCutShort)));
  if (wasCutShort) dropDebris(vault.dir);
  writeFileSync(marker(vault), "");
  if (!hasRepository(vault) || !existsSync(join(folder, "objects"))) createRepository(vault.dir);
  else if (!existsSync(join(folder, "index"))) resetIndex(vault.dir);
  if (wasCutShort || refs.includes(PENDING_REF)) finishPending(vault.dir);
}

/** Call this only if no git command was cut short. */
export function endWork(vault: Vault): void {
  rmSync(marker(vault), { force: true });
}
