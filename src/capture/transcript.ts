// Reads one transcript, or what has been added to it.
import { closeSync, fstatSync, openSync } from "node:fs";
import { basename } from "node:path";
import type { Episode } from "../../vault-schema/episode.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { READERS } from "../hosts/adapters.ts";
import { bytesAt, isCompressed } from "../hosts/reading/bytes.ts";
import { readerOf, readFile } from "../hosts/reading/file.ts";
import type { DatabaseReader, Reading, SkipReason } from "../hosts/reading/reader.ts";
import { isSearchedFor } from "./discover.ts";
import { Backlog } from "./episodes/backlog.ts";
import { type BuilderState, EpisodeBuilder } from "./episodes/builder.ts";
import type { Exclusion } from "./exclusion.ts";
import { addSkipped, type Skipped, skippedFile, skippedOne } from "./skipped.ts";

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
  /** It was read on from a bookmark, so `skipped` leaves out what came before. */
  isResumed?: boolean;
}

function fingerprintOf(file: number, offset: number): string {
  const length = Math.min(SAMPLE_BYTES, offset);
  return shortHash([0, offset - length].map((from) => bytesAt(file, from, length).toString("latin1")).join(""));
}

function passedOver(reason: SkipReason, path: string): TranscriptResult {
  const skipped = reason === "emptyFiles" ? skippedOne(reason) : skippedFile(reason, path);
  return { episodes: [], skipped, bytesRead: 0, isTranscript: false };
}

function readDatabase(reader: DatabaseReader, reading: Reading, exclusion: Exclusion): Episode[] {
  const episodes: Episode[] = [];
  let builder: EpisodeBuilder | undefined;
  const skip: Reading["skip"] = (reason, name) => {
    if (!builder?.isExcluded) reading.skip(reason, name);
  };
  for (const readSession of reader.readSessions({ ...reading, skip })) {
    builder = new EpisodeBuilder(reader.host, exclusion);
    readSession((event) => builder?.add(event));
    if (!builder.isExcluded) episodes.push(...builder.finish().episodes);
    builder = undefined;
  }
  return episodes;
}

function readOpenFile(file: number, path: string, exclusion: Exclusion, saved?: Bookmark): TranscriptResult {
  const { size } = fstatSync(file);
  if (size === 0) return passedOver("emptyFiles", path);
  const from =
    saved && saved.offset <= size && saved.fingerprint === fingerprintOf(file, saved.offset) ? saved : undefined;
  const reader = from
    ? READERS[from.reader]
    : readerOf(file, READERS, isSearchedFor(basename(path)) ? undefined : path);
  if (!reader) return passedOver("otherFiles", path);

  const builder = new EpisodeBuilder(reader.host, exclusion, from?.builder);
  const skipped: Skipped = {};
  const backlog = new Backlog(builder, () => reading.skip("brokenLines"));
  const reading: Reading = {
    path,
    memory: from?.memory ?? {},
    emit: (event) => backlog.add(event),
    awaits: (callId) => backlog.awaits(callId),
    mayAwait: (callId) => backlog.mayAwait(callId),
    skip: (reason, name) =>
      addSkipped(skipped, reason === "unreadableFiles" ? skippedFile(reason, path) : skippedOne(reason, name)),
  };
  if ("readSessions" in reader) {
    const episodes = readDatabase(reader, reading, exclusion);
    const place = { reader: READERS.indexOf(reader), offset: 0, fingerprint: fingerprintOf(file, 0) };
    const bookmark = { ...place, memory: reading.memory, builder: builder.finish().state };
    return { episodes, bookmark, skipped, bytesRead: size, isTranscript: true, isResumed: from !== undefined };
  }
  const start = from?.offset ?? 0;
  const offset = readFile(reader, file, start, reading, () => backlog.flush());
  backlog.flush();
  if (offset === undefined) return passedOver("oversizeFiles", path);

  const result = { skipped, bytesRead: offset - start, isTranscript: true, isResumed: from !== undefined };
  if (builder.isExcluded) return { ...result, skipped: {}, episodes: [], isExcluded: true };
  const { episodes, state } = builder.finish();
  if (!("readLines" in reader) || reading.isHolding || isCompressed(file)) return { ...result, episodes };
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
    return saved ? readTranscript(path, exclusion) : passedOver("unreadableFiles", path);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
