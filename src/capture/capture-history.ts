// Brings the ledger up to date with the transcripts.

import type { Episode } from "../../vault-schema/episode.ts";
import { sumBy } from "../../vault-schema/tally.ts";
import type { Writer } from "../vault/writer.ts";
import type { Discovery, FoundFile } from "./discover.ts";
import { learnExcludedFolders } from "./excluded-folders.ts";
import type { Forgetting } from "./forgetting.ts";
import {
  type CaptureMemory,
  dropVanished,
  hasChanged,
  keyOf,
  loadBookmark,
  loadMemory,
  noteSkipped,
  saveBookmark,
  saveMemory,
} from "./memory.ts";
import { type Recorded, type RecordOptions, recordEpisodes } from "./record.ts";
import { addSkipped, type Skipped } from "./skipped.ts";
import { readTranscripts } from "./threads.ts";
import type { TranscriptResult } from "./transcript.ts";
import { longestVersions } from "./versions.ts";

/** A very large scan commits as it goes, which bounds its memory and what an interruption costs. */
const EPISODES_PER_COMMIT = 5000;

export interface CaptureOptions extends RecordOptions {
  /** From `findTranscripts`. */
  transcripts: Discovery;
  onProgress?: (doneBytes: number, totalBytes: number) => void;
  /** What `forget` has taken out reaches neither the ledger nor the cache. */
  forgetting?: Forgetting;
}

export interface CaptureReport extends Recorded {
  /** All that were found, and those of them that were new or had changed. */
  transcripts: number;
  changed: number;
  /** Changed transcripts that the settings keep out. */
  excluded: number;
  bytesRead: number;
  skipped: Skipped;
}

interface ReadFile extends TranscriptResult {
  file: FoundFile;
}

async function commitBatch(
  writer: Writer,
  batch: ReadFile[],
  { memory, report, options }: { memory: CaptureMemory; report: CaptureReport; options: CaptureOptions },
): Promise<void> {
  const { vault } = writer;
  const episodes = longestVersions(batch.flatMap((read) => read.episodes));
  const isExcluded = await learnExcludedFolders(vault, memory, episodes);
  const { forgetting } = options;
  forgetting?.beforeFiltering?.(episodes);
  function keptOf(episode: Episode): Episode | undefined {
    if (isExcluded(episode)) return undefined;
    return forgetting ? forgetting.filter(episode) : episode;
  }

  /** Only once the episodes are committed may the next scan start behind them. */
  function markAsRead(): void {
    for (const { file, bookmark, episodes, isTranscript, skipped, ...read } of batch) {
      const where = episodes[0] ?? bookmark?.builder.context.place;
      const isLeftOut = read.isExcluded || (where !== undefined && isExcluded(where));
      if (isLeftOut) report.excluded++;
      const isWhole = !isLeftOut && episodes.every((episode) => keptOf(episode) === episode);
      // A tool may be named after a project that is excluded or forgotten.
      const { names, ...counts } = skipped;
      const isPrivate = !isWhole || (names && forgetting?.touches(JSON.stringify(names), undefined));
      const told = isPrivate ? counts : skipped;
      addSkipped(report.skipped, told);
      noteSkipped(memory, keyOf(file.path), isLeftOut ? {} : told, read.isResumed);
      // A file's permissions can be mended without changing its size or time.
      if (skipped.unreadableFiles || skipped.closedDatabases) continue;
      const mayBeKept =
        isWhole && !forgetting?.touches(JSON.stringify(bookmark ?? ""), bookmark?.builder.context.place);
      saveBookmark(vault, keyOf(file.path), mayBeKept ? bookmark : undefined);
      memory.files[keyOf(file.path)] = [file.size, file.modified, isTranscript];
    }
    if (batch.length > 0) saveMemory(vault, memory);
  }

  const kept = episodes.flatMap((episode) => keptOf(episode) ?? []);
  const { added, updated, renames } = await recordEpisodes(writer, kept, {
    ...options,
    deleted: memory.deleted,
    onCommitted: markAsRead,
  });
  report.added += added;
  report.updated += updated;
  for (const [old, name] of report.renames) report.renames.set(old, renames.get(name) ?? name);
  report.renames = new Map([...renames, ...report.renames]);
}

export async function captureHistory(writer: Writer, options: CaptureOptions): Promise<CaptureReport> {
  const { vault } = writer;
  const { files, skipped, isComplete } = options.transcripts;
  const memory = loadMemory(vault);
  if (isComplete && dropVanished(vault, memory, files)) saveMemory(vault, memory);

  // The largest first, so that no thread is left alone with one at the end.
  const changed = files.filter((file) => hasChanged(memory, file)).sort((a, b) => b.size - a.size);
  const jobs = changed.map((file) => {
    const { path, size } = file;
    const bookmark = loadBookmark(vault, memory, path);
    const bytes = bookmark && bookmark.offset <= size ? size - bookmark.offset : size;
    return { file, bookmark, bytes, exclude: { ...vault.settings.exclude, forgotten: options.forgetting?.ids } };
  });
  const totalBytes = sumBy(jobs, ({ bytes }) => bytes);
  const counts = { transcripts: 0, changed: 0, excluded: 0, bytesRead: 0, added: 0, updated: 0 };
  const report: CaptureReport = { ...counts, skipped: { ...skipped }, renames: new Map() };

  let batch: ReadFile[] = [];
  let waiting = 0;
  let doneBytes = 0;
  for await (const [{ file, bytes }, result] of readTranscripts(jobs)) {
    batch.push({ ...result, file });
    report.bytesRead += result.bytesRead;
    if (result.isTranscript) report.changed++;
    doneBytes += bytes;
    options.onProgress?.(doneBytes, totalBytes);
    waiting += result.episodes.length;
    if (waiting < EPISODES_PER_COMMIT) continue;
    // These may not be all of the ledger's first entries.
    await commitBatch(writer, batch, { memory, report, options: { ...options, onFirstEntries: undefined } });
    [batch, waiting] = [[], 0];
  }
  await commitBatch(writer, batch, { memory, report, options });
  report.transcripts = files.filter(({ path }) => memory.files[keyOf(path)]?.[2]).length;
  return report;
}
