// The projects in the hosts' history, found without capturing any of it, so that some can be left out beforehand.

import { closeSync, openSync, readSync } from "node:fs";
import { memoize } from "es-toolkit/function";
import { groupBy } from "../../vault-schema/tally.ts";
import { findTranscripts } from "../capture/discover.ts";
import { locate } from "../capture/place.ts";

import { folderName } from "../capture/projects/layout.ts";

const NEWEST_READ = 3000;
const HEAD_BYTES = 64 * 1024;

export interface HistoryProject {
  /** As `exclude.projects` takes it. */
  name: string;
  folder: string;
  transcripts: number;
}

/** Claude Code and Codex name a session's folder in its first lines. */
function folderOf(path: string, buffer: Buffer): string[] {
  try {
    const file = openSync(path, "r");
    const head = buffer.toString("utf8", 0, readSync(file, buffer, 0, buffer.length, 0));
    closeSync(file);
    const [, quoted] = /"cwd": ?("(?:[^"\\]|\\.)+")/.exec(head) ?? [];
    return quoted ? [JSON.parse(quoted)] : [];
  } catch {
    return [];
  }
}

/** The latest first. */
export function historyProjects(): HistoryProject[] {
  const newest = findTranscripts([]).files.sort((a, b) => b.modified - a.modified);
  const buffer = Buffer.allocUnsafe(HEAD_BYTES);
  const folders = newest.slice(0, NEWEST_READ).flatMap(({ path }) => folderOf(path, buffer));
  const visits = folders.map(memoize((folder: string) => locate(folder)));
  return [...groupBy(visits, folderName)].map(([name, own]) => ({
    name,
    folder: own[0]?.folder ?? "",
    transcripts: own.length,
  }));
}
