import { type ExcludeSettings, exclusionFrom } from "./exclusion.ts";
import { type Bookmark, readTranscript, type TranscriptResult } from "./transcript.ts";

export interface Job {
  path: string;
  /** How much there is to read. */
  bytes: number;
  bookmark?: Bookmark;
}

/** What every thread is given. They share `taken`, the count of jobs that some thread has begun. */
export interface Queue {
  jobs: Job[];
  exclude: ExcludeSettings;
  taken: Int32Array;
}

export type Done = [job: number, result: TranscriptResult];

export function* takeJobs({ jobs, exclude, taken }: Queue): Generator<Done> {
  const exclusion = exclusionFrom(exclude);
  for (;;) {
    const index = Atomics.add(taken, 0, 1);
    const job = jobs[index];
    if (!job) return;
    yield [index, readTranscript(job.path, exclusion, job.bookmark)];
  }
}
