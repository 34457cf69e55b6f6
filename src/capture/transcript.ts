// Reads one transcript, or what has been added to it.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { Episode } from "../../vault-schema/episode.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { READERS } from "../hosts/adapters.ts";
import { readFile } from "../hosts/reading/file.ts";
import type { DatabaseReader, Reading, SkipReason } from "../hosts/reading/reader.ts";
import { type BuilderState, EpisodeBuilder } from "./episodes/builder.ts";
import type { Exclusion } from "./exclusion.ts";
import { addSkipped, type Skipped } from "./skipped.ts";

const HEAD_BYTES = 64 * 1024;
const SAMPLE_BYTES = 2048;

/** Where a scan stopped in a transcript. It is plain JSON, and redacted. */
export interface Bookmark {
  reader: number;
  offset: number;
  /** Of the file's first bytes and of those before the offset. It differs if the file was replaced or cut. */
  fingerprint: string;
  memory: Reading["memory"];
  builder: BuilderState;
}

export interface TranscriptResult {
  episodes: Episode[];
  bookmark?: Bookmark;
  skipped: Skipped;
  bytesRead: number;
  isTranscript: boolean;
  isExcluded?: boolean;
}

function textAt(file: number, start: number, end: number, encoding: "utf8" | "latin1"): string {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.toString(encoding, 0, readSync(file, bytes, 0, bytes.length, start));
}

function fingerprintOf(file: number, offset: number): string {
  const head = textAt(file, 0, Math.min(SAMPLE_BYTES, offset), "latin1");
  return shortHash(head + textAt(file, Math.max(offset - SAMPLE_BYTES, 0), offset, "latin1"));
}

function skippedFile(reason: SkipReason): TranscriptResult {
  return { episodes: [], skipped: { [reason]: 1 }, bytesRead: 0, isTranscript: false };
}

function readDatabase(reader: DatabaseReader, reading: Reading, exclusion: Exclusion): Episode[] {
  const episodes: Episode[] = [];
  for (const readSession of reader.readSessions(reading)) {
    const builder = new EpisodeBuilder(reader.host, exclusion);
    readSession((event) => builder.add(event));
    if (!builder.isExcluded) episodes.push(...builder.finish().episodes);
  }
  return episodes;
}

function readOpenFile(file: number, path: string, exclusion: Exclusion, saved?: Bookmark): TranscriptResult {
  const { size } = fstatSync(file);
  if (size === 0) return skippedFile("emptyFiles");
  const from =
    saved && saved.offset <= size && saved.fingerprint === fingerprintOf(file, saved.offset) ? saved : undefined;
  const head = from ? "" : textAt(file, 0, HEAD_BYTES, "utf8");
  const reader = from ? READERS[from.reader] : READERS.find((candidate) => candidate.recognises(head));
  if (!reader) return skippedFile("otherFiles");

  const builder = new EpisodeBuilder(reader.host, exclusion, from?.builder);
  const skipped: Skipped = {};
  const reading: Reading = {
    path,
    memory: from?.memory ?? {},
    emit: (event) => builder.add(event),
    awaits: (callId) => builder.awaits(callId),
    skip: (reason) => addSkipped(skipped, { [reason]: 1 }),
  };
  if ("readSessions" in reader) {
    const episodes = readDatabase(reader, reading, exclusion);
    const place = { reader: READERS.indexOf(reader), offset: 0, fingerprint: fingerprintOf(file, 0) };
    const bookmark = { ...place, memory: reading.memory, builder: builder.finish().state };
    return { episodes, bookmark, skipped, bytesRead: size, isTranscript: true };
  }
  const start = from?.offset ?? (head.startsWith("\ufeff") ? 3 : 0);
  const offset = readFile(reader, file, start, reading);
  if (offset === undefined) return skippedFile("oversizeFiles");

  const result = { skipped, bytesRead: offset - start, isTranscript: true };
  if (builder.isExcluded) return { ...result, episodes: [], isExcluded: true };
  const { episodes, state } = builder.finish();
  if (!("readLines" in reader) || reading.isHolding) return { ...result, episodes };
  const fingerprint = fingerprintOf(file, offset);
  const bookmark = { reader: READERS.indexOf(reader), offset, fingerprint, memory: reading.memory, builder: state };
  return { ...result, episodes, bookmark };
}

/** Never throws for what is in a file: whatever cannot be read is counted in `skipped`. */
export function readTranscript(path: string, exclusion: Exclusion, saved?: Bookmark): TranscriptResult {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return readOpenFile(file, path, exclusion, saved);
  } catch {
    // A damaged bookmark must not cost the transcript.
    return saved ? readTranscript(path, exclusion) : skippedFile("unreadableFiles");
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
