// Long output is moved to a file beside the transcript, and only its first lines are left in it.
import { closeSync, lstatSync, openSync, realpathSync } from "node:fs";
import { basename, dirname, join, win32 } from "node:path";
import type { Result } from "../../events.ts";
import { bytesAt } from "../../reading/bytes.ts";

const MOVED = /^\s*<persisted-output>\s*[^\n]*?saved to: ([^\r\n]+)\s*(?:Preview[^\n]*\n)?/;
const PREVIEW_END = /(?:\n\.{3})?\s*<\/persisted-output>.*$/s;
const IN_SUBAGENTS = /^(.*)[\\/]subagents[\\/](?:workflows[\\/][^\\/]+[\\/])?[^\\/]+$/s;
/** Programs name their trouble first or last. */
const BYTES_AT_EACH_END = 32 * 1024;

function sessionFolder(transcript: string): string {
  const real = realpathSync(transcript);
  const inSubagents = IN_SUBAGENTS.exec(real)?.[1];
  return inSubagents ?? join(dirname(real), basename(real).replace(/\.jsonl.*$/, ""));
}

/** Only whole lines, since half a secret is not recognised as one. */
function endsOf(path: string, size: number): string {
  const file = openSync(path, "r");
  try {
    if (size <= 2 * BYTES_AT_EACH_END) return bytesAt(file, 0, size).toString();
    const head = bytesAt(file, 0, BYTES_AT_EACH_END).toString();
    const tail = bytesAt(file, size - BYTES_AT_EACH_END, BYTES_AT_EACH_END).toString();
    return head.slice(0, head.lastIndexOf("\n") + 1) + tail.replace(/^[^\n]*\n?/, "");
  } finally {
    closeSync(file);
  }
}

/** A transcript may name any path, so only the file's name is taken from it, and no link is followed. */
function savedOutput(named: string, transcript: string): string | undefined {
  try {
    const path = join(sessionFolder(transcript), "tool-results", win32.basename(named.trim()));
    const stats = lstatSync(path);
    return stats.isFile() && stats.size > 0 && realpathSync(path) === path ? endsOf(path, stats.size) : undefined;
  } catch {
    return undefined;
  }
}

export function withMovedOutput(result: Result, transcript: string): Result {
  const [frame, named] = MOVED.exec(result.output) ?? [];
  if (!frame || !named) return result;
  const saved = savedOutput(named, transcript);
  if (saved !== undefined) return { ...result, output: saved };
  const preview = result.output.slice(frame.length).replace(PREVIEW_END, "");
  return { ...result, output: preview, isCut: true };
}
