// A file's content from start to end, whether or not it is compressed.
import { readSync } from "node:fs";
import { Decompress } from "fzstd";

/** Puts up to `length` of the next bytes at `at`, and returns how many. 0 at the end. */
export type ReadBytes = (into: Buffer, at: number, length: number) => number;

const ZSTD_FRAME = 0xfd2fb528;
/** Some compressors begin with a frame of their own notes. Its last four bits may be any. */
const ZSTD_NOTES = 0x184d2a5;
/** Four bytes can stand for 128 KB, so this much unpacks to at most 16 MB. */
const PACKED_BYTES_AT_ONCE = 512;
/** What a frame may ask to have kept in memory. `zstd` itself has this limit. */
const MAX_WINDOW_BYTES = 128 * 1024 * 1024;

/** As they are stored. Fewer where the file ends. */
export function bytesAt(file: number, from: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, from));
}

function headerOf(file: number): Buffer {
  const header = Buffer.alloc(18);
  readSync(file, header, 0, header.length, 0);
  return header;
}

export function isCompressed(file: number): boolean {
  const magic = headerOf(file).readUInt32LE(0);
  return magic === ZSTD_FRAME || magic >>> 4 === ZSTD_NOTES;
}

/** See "Frame_Header" in RFC 8878. A frame in one segment has its whole content for a window. */
function windowOf(header: Buffer): number {
  if (header.readUInt32LE(0) !== ZSTD_FRAME) return 0;
  const flags = header.readUInt8(4);
  const isOneSegment = (flags & 0x20) !== 0;
  if (!isOneSegment) return 2 ** (10 + (header.readUInt8(5) >> 3));
  return header.readUIntLE(5, Math.min(2 ** (flags >> 6), 6));
}

function stored(file: number, from: number): ReadBytes {
  let position = from;
  return (into, at, length) => {
    const count = readSync(file, into, at, length, position);
    position += count;
    return count;
  };
}

function unpacked(file: number): ReadBytes {
  if (windowOf(headerOf(file)) > MAX_WINDOW_BYTES) throw new RangeError("it takes too much memory to unpack");
  const read = stored(file, 0);
  const blocks: Uint8Array[] = [];
  const stream = new Decompress((block) => block.length > 0 && blocks.push(block));
  let hasEnded = false;
  return (into, at, length) => {
    while (blocks.length === 0 && !hasEnded) {
      // The library holds on to what it is given.
      const packed = Buffer.allocUnsafe(PACKED_BYTES_AT_ONCE);
      const count = read(packed, 0, packed.length);
      hasEnded = count === 0;
      stream.push(packed.subarray(0, count), hasEnded);
    }
    const block = blocks.shift() ?? new Uint8Array();
    if (block.length > length) blocks.unshift(block.subarray(length));
    into.set(block.subarray(0, length), at);
    return Math.min(block.length, length);
  };
}

/** A compressed file can only be read from its start. Where it is damaged, reading throws. */
export function bytesOf(file: number, from = 0): ReadBytes {
  return from === 0 && isCompressed(file) ? unpacked(file) : stored(file, from);
}

/** The content's first bytes. */
export function startOf(file: number, length: number): Buffer {
  const [read, bytes] = [bytesOf(file), Buffer.allocUnsafe(length)];
  let filled = 0;
  for (let count = 1; count > 0 && filled < length; filled += count) count = read(bytes, filled, length - filled);
  return bytes.subarray(0, filled);
}
