// The detached process that a hook starts. Whichever holds the scan lock serves all requests; the others leave at once.
import { setPriority } from "node:os";
import { isLeftOver, readRecord } from "../agents/connections.ts";
import { logFailure, logPath } from "../agents/hook-log.ts";
import { takeSessionsOver } from "../agents/open-sessions.ts";
import { addRequest, markServed, pendingRequests, readRequests, type ScanRequest } from "../agents/scan-queue.ts";
import { claimFolder } from "../vault/create.ts";
import { acquireLock, type Lock, VaultBusy } from "../vault/lock.ts";
import { hasState, type Located, statePath } from "../vault/machine-state.ts";
import { openVault } from "../vault/vault.ts";
import { setDeadline } from "./deadline.ts";
import { startWorker } from "./start-worker.ts";

/** A scan commits as it goes, so one that is cut short is carried on by the next. */
const DEADLINE_MS = 10 * 60 * 1000;

async function tryLock(vault: Located): Promise<Lock | undefined> {
  try {
    return await acquireLock(statePath(vault, "scan-lock"), 0);
  } catch (error) {
    if (error instanceof VaultBusy) return undefined;
    throw error;
  }
}

async function serve(vault: Located, request: ScanRequest): Promise<void> {
  if (!hasState(vault)) claimFolder((await openVault(vault.dir)).dir);
  if (isLeftOver(readRecord(vault), request)) return;
  addRequest(vault, request);
  // The queue is looked at again after the lock is released, so a request that came just before is not stranded.
  for (let round = 0; pendingRequests(vault).length > 0; round++) {
    const lock = await tryLock(vault);
    if (!lock) return;
    try {
      if (round === 0) setDeadline(DEADLINE_MS, logPath(vault));
      const [startedAt, pending] = [Date.now(), pendingRequests(vault)];
      await (await import("./background-jobs.ts")).runJobs(vault, readRequests(vault, pending));
      markServed(vault, pending);
      const over = takeSessionsOver(vault, startedAt);
      if (over.length > 0) startWorker("session-review", [vault.dir, ...over]);
    } finally {
      lock.release();
    }
  }
}

const [dir = "", request = ""] = process.argv.slice(2);
try {
  // The person's own work comes first.
  setPriority(10);
} catch {
  // It is lower than that already.
}
serve({ dir }, JSON.parse(request)).catch((error) => logFailure({ dir }, "scan", error));
