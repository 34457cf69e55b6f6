// Feeds an open file to its reader, within the limits that docs/vault.md lists.
import { fstatSync } from "node:fs";
import { bytesOf, isCompressed, type ReadBytes, startOf } from "./bytes.ts";
import { readLines } from "./lines.ts";
import type { LineReader, Reader, Reading, WholeReader } from "./reader.ts";

/** The short head nearly always tells, and every reader searches all of it. */
const [SHORT_HEAD_BYTES, HEAD_BYTES] = [8 * 1024, 64 * 1024];
/** A transcript's first lines may be huge, or of a type that no reader knows. This many are tried. */
const TELLING_LINES = 500;
/** Enough for a hundred commands or so. */
const BATCH_BYTES = 4 * 1024 * 1024;
const MAX_WHOLE_BYTES = 64 * 1024 * 1024;
/** Parsed JSON can take twenty times the room of its text, so a limit on bytes is no limit on memory. */
const MAX_VALUES = 2_000_000;
const [QUOTE, BACKSLASH, NEWLINE, COMMA, BRACKET, BRACE] = Buffer.from('"\\\n,[{');

/** Of JSON, or lines of it. */
function hasTooManyValues(json: Uint8Array): boolean {
  if (json.length <= MAX_VALUES) return false;
  let [values, inString, wasCounted] = [0, false, false];
  for (let at = 0; at < json.length && values <= MAX_VALUES; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (byte === BACKSLASH) at++;
    else if (byte === NEWLINE) inString = false;
    wasCounted =
      !inString && (byte === COMMA || byte === BRACKET || byte === BRACE || (byte === NEWLINE && !wasCounted));
    if (wasCounted) values++;
  }
  return values > MAX_VALUES;
}

/** The first of the readers that knows the file's content. */
export function readerOf(file: number, readers: Reader[], namedPath?: string): Reader | undefined {
  const readerFor = (text: string): Reader | undefined => readers.find((reader) => reader.recognises(text, namedPath));
  const head = startOf(file, HEAD_BYTES);
  let found = readerFor(head.toString("utf8", 0, SHORT_HEAD_BYTES)) ?? readerFor(head.toString());
  if (found || head.length < HEAD_BYTES || !/^\s*\{/.test(head.toString("utf8", 0, 100))) return found;
  const read = bytesOf(file);
  let tried = 0;
  readLines((...room) => (found || tried >= TELLING_LINES ? 0 : read(...room)), 0, {
    overlong: () => tried++,
    line(bytes) {
      if (!found && tried++ < TELLING_LINES && !hasTooManyValues(bytes)) found = readerFor(bytes.toString());
    },
  });
  return found;
}

/** What comes before the damage in a file is still worth having. */
function upToDamage(read: ReadBytes, { skip }: Reading): ReadBytes {
  return (...room) => {
    try {
      return read(...room);
    } catch {
      skip("unreadableFiles");
      return 0;
    }
  };
}

/**
 * Returns the offset at which to go on next time, or nothing for a file that is too large to be read whole. `onBatch` is
 * called every few megabytes of lines.
 */
export function readFile(
  reader: LineReader | WholeReader,
  file: number,
  from: number,
  reading: Reading,
  onBatch?: () => void,
): number | undefined {
  if ("readWhole" in reader) {
    const size = isCompressed(file) ? MAX_WHOLE_BYTES : fstatSync(file).size;
    const bytes = size <= MAX_WHOLE_BYTES && startOf(file, size + 1);
    if (!bytes || bytes.length > MAX_WHOLE_BYTES || hasTooManyValues(bytes)) return undefined;
    reader.readWhole(reading, new TextDecoder().decode(bytes));
    return bytes.length;
  }
  const readLine = reader.readLines(reading);
  let batched = 0;
  return readLines(upToDamage(bytesOf(file, from), reading), from, {
    overlong: () => reading.skip("overlongLines"),
    line(bytes) {
      try {
        if (hasTooManyValues(bytes)) reading.skip("overlongLines");
        else readLine(bytes);
      } catch {
        if (bytes.toString().trim() !== "") reading.skip("brokenLines");
      }
      batched += bytes.length;
      if (batched < BATCH_BYTES) return;
      batched = 0;
      onBatch?.();
    },
  });
}
