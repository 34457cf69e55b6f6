// What a host's reader provides. Episodes, outcomes, redaction and resuming are the same for all hosts.
import type { HistoryHost } from "../../../vault-schema/episode.ts";
import type { TranscriptEvent } from "../events.ts";

export type SkipReason =
  | "brokenLines"
  | "unknownLines"
  | "unknownTools"
  | "overlongLines"
  | "emptyFiles"
  | "unreadableFiles"
  | "oversizeFiles"
  | "closedDatabases"
  | "otherFiles"
  | "unknownHosts";

export type Emit = (event: TranscriptEvent) => void;

/** One pass over one transcript. */
export interface Reading {
  path: string;
  emit: Emit;
  /** Asks for `shown` events too. They hold most of a transcript's bytes, which a scan passes over unparsed. */
  wantsShown?: boolean;
  /** Whether this call still waits for its result. Any other result need not be parsed. */
  awaits(callId: string): boolean;
  /** Never false where `awaits` is true, and quicker, since the call is not worked out first. See `ifAwaited`. */
  mayAwait(callId: string): boolean;
  /** `name` is that of the unknown tool or line type, as the transcript has it. */
  skip(reason: SkipReason, name?: string): void;
  /** Kept for the next pass over the same file. It reaches the disk as it is, so it holds ids and never text. */
  memory: Record<string, string>;
  /** Set while the reader holds text that a later line needs. If a pass ends so, the next one starts over. */
  isHolding?: boolean;
}

interface BaseReader {
  host: HistoryHost;
  /**
   * Judges by the file's head, which may end in the middle of a line. If no reader knows that, by a later line alone.
   * The path is given only for a file that the person has named.
   */
  recognises(head: string, namedPath?: string): boolean;
  /** The transcripts of the subagents that this session started. */
  subagentFiles?(path: string): string[];
}

/** For a format that only grows, and is read on from where the last scan stopped. */
export interface LineReader extends BaseReader {
  /** The function is given each line's bytes, valid until it returns. If it throws, the line counts as broken. */
  readLines(reading: Reading): (line: Buffer) => void;
}

/** For a format in which later text revises earlier text. It is read again whenever the file has changed. */
export interface WholeReader extends BaseReader {
  /** If it throws, the file counts as unreadable. */
  readWhole(reading: Reading, text: string): void;
}

/** For a database of many sessions. */
export interface DatabaseReader extends BaseReader {
  /** Tells it among the files of a folder that is searched. Without it, it is read only when named. */
  fileName?: RegExp;
  /** A function that reads it, for each session that has changed since `memory` was kept. */
  readSessions(reading: Pick<Reading, "path" | "memory" | "skip">): Iterable<(emit: Emit) => void>;
}

export type Reader = LineReader | WholeReader | DatabaseReader;

/** A record that is not as the host writes it costs only itself. */
export function readEach<T>(records: Iterable<T>, skip: Reading["skip"], read: (record: T) => void): void {
  for (const record of records) {
    try {
      read(record);
    } catch {
      skip("brokenLines");
    }
  }
}
