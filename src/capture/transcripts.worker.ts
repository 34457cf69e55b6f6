// One transcript's share of a scan, which any thread may take.
import { helping } from "../threads/side-by-side.ts";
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

export function readJob({ file, exclude, bookmark }: Job): TranscriptResult {
  return readTranscript(file.path, exclusionFrom(exclude), bookmark);
}

export default helping(readJob);
