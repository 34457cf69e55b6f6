// The process's helper threads. They outlast one piece of work, so those that read the transcripts are warm for mining.
import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";

/** Each takes about 60 MB, and a scan keeps under 400. */
const MAX_HELPERS = 2;
/** Longer than a scan's last commit takes. An idle helper keeps no process from ending. */
const IDLE_MS = 10_000;

let shared: Tinypool | undefined;
let borrowers = 0;
let idleTimer: NodeJS.Timeout | undefined;

/** Frees their memory, unless they are at work. */
export async function dismissHelpers(): Promise<void> {
  if (borrowers > 0) return;
  const pool = shared;
  shared = undefined;
  await pool?.destroy();
}

function giveBack(): void {
  if (--borrowers === 0) idleTimer = setTimeout(dismissHelpers, IDLE_MS).unref();
}

/** Nothing on a machine with one core. */
export async function borrowHelpers(): Promise<{ pool: Tinypool; giveBack: () => void } | undefined> {
  const threads = Math.min(availableParallelism() - 1, MAX_HELPERS);
  if (threads === 0) return undefined;
  const { Tinypool } = await import("tinypool");
  shared ??= new Tinypool({
    // Every task goes straight to a thread. One that the pool had queued would wait until the main thread is free.
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: Number.POSITIVE_INFINITY,
    // With atomics, a helper does all that it was offered before it answers the first.
    useAtomics: false,
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
  });
  borrowers++;
  clearTimeout(idleTimer);
  return { pool: shared, giveBack };
}
