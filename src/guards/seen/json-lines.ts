import { closeSync, openSync } from "node:fs";
import { readLines } from "../../capture/lines.ts";

/** A line for which `read` throws is passed over. */
export function forEachLine(path: string, read: (line: Buffer) => void): void {
  const file = openSync(path, "r");
  try {
    readLines(file, 0, {
      overlong() {},
      line(bytes) {
        try {
          read(bytes);
        } catch {
          // Real transcripts have the odd broken line.
        }
      },
    });
  } finally {
    closeSync(file);
  }
}
