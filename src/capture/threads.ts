// Reads many transcripts at once: on this thread, and on others where there is enough to read.
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import type { ExcludeSettings } from "./exclusion.ts";
import { type Done, type Job, type Queue, takeJobs } from "./jobs.ts";
import { type SpareThread, spareThread } from "./spare-thread.ts";
import { collectSooner, compileLessFor } from "./tuning.ts";

/** A new thread must load and warm up its own copy of the code, which takes as long as reading about this much. */
const BYTES_PER_THREAD = 32 * 1024 * 1024;

/** Each takes about 60 MB, and a scan keeps under 400. */
const MAX_THREADS = 3;

const LARGE_SCAN_BYTES = 512 * 1024 * 1024;

function startWorkers(queue: Queue, bytes: number): Worker[] {
  const threads = Math.min(availableParallelism(), MAX_THREADS, queue.jobs.length, bytes / BYTES_PER_THREAD);
  if (threads < 2) return [];
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const file = new URL(`./transcripts.worker${extname(import.meta.url)}`, import.meta.url);
  const options = { workerData: queue, resourceLimits: { maxYoungGenerationSizeMb: 16 } };
  return Array.from({ length: Math.floor(threads) - 1 }, () => new Worker(file, options));
}

/** Yields each job's result once, in the order in which they are done. */
export async function* readTranscripts(
  jobs: Job[],
  exclude: ExcludeSettings,
  onSpare?: (thread: SpareThread) => void,
): AsyncGenerator<Done> {
  const queue: Queue = { jobs, exclude, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const bytes = jobs.reduce((sum, job) => sum + job.bytes, 0);
  if (bytes > LARGE_SCAN_BYTES) collectSooner();
  const workers = startWorkers(queue, bytes);
  // A change of flags voids the compiled code that Node keeps of its own modules, and a thread needs many to start.
  if (workers[0]) workers[0].once("online", () => compileLessFor(bytes));
  else compileLessFor(bytes);
  const arrived: Done[] = [];
  let failure: unknown;
  let wake = (): void => {};
  for (const worker of workers) {
    worker.on("message", (done: Done) => {
      arrived.push(done);
      wake();
    });
    worker.on("error", (error) => {
      failure = error;
      wake();
    });
  }
  try {
    const own = takeJobs(queue);
    for (let left = jobs.length; left > 0; left--) {
      if (arrived.length === 0) await nextTurn();
      let done: Done | undefined = arrived.shift() ?? own.next().value;
      while (!done) {
        if (failure) throw failure;
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        done = arrived.shift();
      }
      yield done;
    }
    const spare = onSpare && !failure && workers.pop();
    if (spare) onSpare(spareThread(spare));
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
