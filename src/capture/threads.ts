// Reads a scan's transcripts: on a pool of threads if there is enough to read, and otherwise on this one.
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { sum } from "../../vault-schema/tally.ts";
import type { TranscriptResult } from "./transcript.ts";
import runJob, { type Job } from "./transcripts.worker.ts";

/** A new thread must load and warm up its own copy of the code, which takes as long as reading about this much. */
const BYTES_PER_THREAD = 32 * 1024 * 1024;
/** Each takes about 60 MB, and a scan keeps under 400. */
const MAX_THREADS = 3;
/** How many transcripts may be read beyond the one that is due. Their episodes wait in memory. */
const READ_AHEAD = 200;
/** Below this, a scan is over before V8's optimising compiler has begun. */
const LONG_SCAN_BYTES = 16 * 1024 * 1024;

/**
 * Left alone, V8 optimises thousands of functions that run too seldom to repay it. These flags save a quarter of a large
 * scan's processor time. They go by Node's major version, because V8 prints an error for a flag that it does not know.
 */
const LESS_COMPILING: Record<number, string> = {
  20: "--no-turbo-inlining --interrupt-budget=1500000",
  22: "--no-turbo-inlining --invocation-count-for-turbofan=20000",
  24: "--no-maglev-inlining --invocation-count-for-turbofan=100000",
};

/** Garbage otherwise piles up in a scan of this size. This flag saves a seventh of its peak memory, and costs no time. */
const HUGE_SCAN_BYTES = 512 * 1024 * 1024;
const COLLECT_SOONER = "--heap-growing-percent=20";

type Results = AsyncGenerator<[Job, TranscriptResult]>;

async function* readOnPool(jobs: Job[], threads: number): Results {
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: new URL(`./transcripts.worker${extname(import.meta.url)}`, import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
  });
  try {
    yield* Readable.from(jobs).map(async (job) => [job, await pool.run(job)], { concurrency: READ_AHEAD });
  } finally {
    await pool.destroy();
  }
}

/** Each job with its result, in order. */
export async function* readTranscripts(jobs: Job[]): Results {
  const bytes = sum(jobs.map((job) => job.bytes));
  if (bytes > LONG_SCAN_BYTES) setFlagsFromString(LESS_COMPILING[Number.parseInt(process.versions.node, 10)] ?? "");
  if (bytes > HUGE_SCAN_BYTES) setFlagsFromString(COLLECT_SOONER);
  const threads = Math.min(availableParallelism(), MAX_THREADS, jobs.length, Math.floor(bytes / BYTES_PER_THREAD));
  if (threads > 1) return yield* readOnPool(jobs, threads);
  for (const job of jobs) {
    // Lets the progress bar draw, and a signal arrive.
    await nextTurn();
    yield [job, runJob(job)];
  }
}
