// Reads a scan's transcripts, with helper threads if there is enough to read.
import { extname } from "node:path";
import { setFlagsFromString } from "node:v8";
import { sum } from "../../vault-schema/tally.ts";
import { sideBySide } from "../threads/side-by-side.ts";
import type { TranscriptResult } from "./transcript.ts";
import { type Job, readJob } from "./transcripts.worker.ts";

/** Below this, a scan is over before V8's optimising compiler has begun, or a helper has warmed up. */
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

/** Each job with its result, in order. */
export function readTranscripts(jobs: Job[]): AsyncGenerator<[Job, TranscriptResult]> {
  const bytes = sum(jobs.map((job) => job.bytes));
  if (bytes <= LONG_SCAN_BYTES) return sideBySide(jobs, { run: readJob });
  setFlagsFromString(LESS_COMPILING[Number.parseInt(process.versions.node, 10)] ?? "");
  if (bytes > HUGE_SCAN_BYTES) setFlagsFromString(COLLECT_SOONER);
  const helper = new URL(`./transcripts.worker${extname(import.meta.url)}`, import.meta.url);
  return sideBySide(jobs, { run: readJob, helper });
}
