// Feeds an open file to its reader, within the limits of docs/limits.md.
import { fstatSync, readFileSync } from "node:fs";
import { readLines } from "./lines.ts";
import type { LineReader, Reading, WholeReader } from "./reader.ts";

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

/** Returns the offset at which to go on next time, or nothing for a file that is too large to be read whole. */
export function readFile(
  reader: LineReader | WholeReader,
  file: number,
  from: number,
  reading: Reading,
): number | undefined {
  if ("readWhole" in reader) {
    const bytes = fstatSync(file).size <= MAX_WHOLE_BYTES && readFileSync(file);
    if (!bytes || hasTooManyValues(bytes)) return undefined;
    reader.readWhole(reading, new TextDecoder().decode(bytes));
    return bytes.length;
  }
  const readLine = reader.readLines(reading);
  return readLines(file, from, {
    overlong: () => reading.skip("overlongLines"),
    line(bytes) {
      try {
        if (hasTooManyValues(bytes)) reading.skip("overlongLines");
        else readLine(bytes);
      } catch {
        if (bytes.toString().trim() !== "") reading.skip("brokenLines");
      }
    },
  });
}
