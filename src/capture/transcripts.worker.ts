// One transcript's share of a scan, which runs on a thread of the pool if there is one.
import type { FoundFile } from "./discover.ts";
import { type ExcludeSettings, exclusionFrom } from "./exclusion.ts";
import { type Bookmark, readTranscript, type TranscriptResult } from "./transcript.ts";

export interface Job {
  file: FoundFile;
  /** How much there is to read. */
  bytes: number;
  bookmark?: Bookmark;
  exclude: ExcludeSettings;
}

export default function runJob({ file, exclude, bookmark }: Job): TranscriptResult {
  return readTranscript(file.path, exclusionFrom(exclude), bookmark);
}
