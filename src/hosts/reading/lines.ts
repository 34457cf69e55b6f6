// Streams a file's lines as bytes, in bounded memory. Only the newline byte ends a line.
import type { ReadBytes } from "./bytes.ts";

export const MAX_LINE_BYTES = 16 * 1024 * 1024;

/** Small enough to stay in the processor's cache while its lines are searched. */
const CHUNK_BYTES = 256 * 1024;
const KEPT_OF_LONG_STRING = 64 * 1024;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const BOM = Buffer.from("\ufeff");

/** One for each thread. Only the pages that a long line reaches take up memory. */
const buffer = Buffer.allocUnsafeSlow(MAX_LINE_BYTES + CHUNK_BYTES);

export interface LineHandlers {
  line(bytes: Buffer): void;
  overlong(): void;
}

/** The first place from here on that is inside no escape, of which `\u0000` is the longest. */
function outsideEscape(from: number, end: number): number {
  let at = from;
  while (at < end && buffer.subarray(at - 6, at).includes(BACKSLASH)) at++;
  return at;
}

/** Drops the middle of every very long JSON string, which is nearly always an image. Returns the new length. */
function shortenStrings(length: number): number {
  const line = buffer.subarray(0, length);
  let written = 0;
  let copied = 0;
  for (let start = 0; start < length; ) {
    const quote = line.indexOf(QUOTE, start);
    const end = quote < 0 ? length : quote;
    if (end - start > 4 * KEPT_OF_LONG_STRING) {
      const cut = outsideEscape(start + KEPT_OF_LONG_STRING, end);
      const rest = outsideEscape(end - KEPT_OF_LONG_STRING, end);
      if (cut < rest && rest < end) {
        written += buffer.copy(buffer, written, copied, cut);
        copied = rest;
      }
    }
    start = end + 1;
  }
  return written + buffer.copy(buffer, written, copied, length);
}

function isWholeJson(bytes: Buffer): boolean {
  try {
    JSON.parse(bytes.toString());
    return true;
  } catch {
    return false;
  }
}

/** Returns the offset at which to go on next time. A last line that is still being written is left for then. */
export function readLines(read: ReadBytes, from: number, handlers: LineHandlers): number {
  let position = from;
  let consumed = from;
  let held = 0;
  let isOverlong = false;
  for (;;) {
    const count = read(buffer, held, CHUNK_BYTES);
    if (count === 0) break;
    position += count;
    const filled = buffer.subarray(0, held + count);
    let start = position === count && BOM.equals(filled.subarray(0, BOM.length)) ? BOM.length : 0;
    for (let end = filled.indexOf(NEWLINE, held); end >= 0; end = filled.indexOf(NEWLINE, start)) {
      const last = filled[end - 1] === RETURN ? end - 1 : end;
      if (isOverlong) handlers.overlong();
      else if (last > start) handlers.line(filled.subarray(start, last));
      isOverlong = false;
      start = end + 1;
    }
    held = filled.length - start;
    if (start > 0) {
      consumed = position - held;
      buffer.copyWithin(0, start, filled.length);
    }
    if (held > MAX_LINE_BYTES && !isOverlong) {
      held = shortenStrings(held);
      isOverlong = held > MAX_LINE_BYTES - CHUNK_BYTES;
    }
    if (isOverlong) held = 0;
  }
  const tail = buffer.subarray(0, held);
  if (held === 0 || !isWholeJson(tail)) return consumed;
  handlers.line(tail);
  return position;
}
