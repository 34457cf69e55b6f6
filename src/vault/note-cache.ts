import { resolve } from "node:path";
import type { Unreadable } from "../../vault-schema/contents.ts";
import { NoteError, toFault } from "../../vault-schema/user-error.ts";
import { cachePath, readCache, writeCache } from "./cache.ts";
import { findSecretIn } from "./edits.ts";
import { listFiles } from "./files.ts";
import { readBlobs } from "./git.ts";
import { readNoteText } from "./note-text.ts";
import { stampOf } from "./stamp.ts";
import type { Vault } from "./vault.ts";

/** A note with the files that belong to it, the note's own first. */
export interface NoteSource<T> {
  paths: [string, ...string[]];
  parse: (read: (path: string) => Promise<string>) => Promise<T>;
}

interface Notes<T> {
  values: T[];
  unreadable: Unreadable[];
}

type Parsed<T> = { value: T } | { fault: Unreadable };

async function parseSource<T>(dir: string, { parse }: NoteSource<T>): Promise<Parsed<T>> {
  let id: string | undefined;
  async function read(path: string): Promise<string> {
    const text = readNoteText(dir, path);
    id ??= /^id: *"?([0-9a-f]{12})\b/m.exec(text)?.[1];
    const secret = await findSecretIn(path, text);
    if (secret) throw secret;
    return text;
  }
  try {
    return { value: await parse(read) };
  } catch (error) {
    if (error instanceof NoteError) return { fault: { ...toFault(error), id } };
    throw error;
  }
}

/** By cache, what this process read last. One command asks for the same notes several times. */
const lastRead = new Map<string, Map<string, Parsed<unknown>>>();

/** Reads notes as they are on disk, parsing only those whose files have changed. The values are shared: change none. */
export async function readNotes<T>(vault: Vault, cacheName: string, sources: NoteSource<T>[]): Promise<Notes<T>> {
  const place = cachePath(vault, cacheName);
  const stored = (lastRead.get(place) ?? new Map(readCache(vault, cacheName))) as Map<string, Parsed<T>>;
  const current = new Map<string, Parsed<T>>();
  for (const source of sources) {
    const key = source.paths.map((path) => `${path} ${stampOf(resolve(vault.dir, path))}`).join("\n");
    current.set(key, stored.get(key) ?? (await parseSource(vault.dir, source)));
  }
  if (current.size !== stored.size || [...current.keys()].some((key) => !stored.has(key))) {
    writeCache(vault, cacheName, [...current]);
  }
  lastRead.set(place, current);
  const parsed = [...current.values()];
  return {
    values: parsed.flatMap((note) => ("value" in note ? [note.value] : [])),
    unreadable: parsed.flatMap((note) => ("fault" in note ? [note.fault] : [])),
  };
}

/** For a parser that is imported only when a note has changed, since loading one takes longer than most commands do. */
type Parser<T> = (path: string, text: string) => Promise<T>;

/** The notes in a folder, in the order of their paths. The cache has the folder's name. */
export function readNotesIn<T>(vault: Vault, folder: string, parse: Parser<T>, names = /\.md$/): Promise<Notes<T>> {
  const paths = listFiles(vault.dir, folder).filter((path) => names.test(path));
  const sources = paths.map(
    (path): NoteSource<T> => ({ paths: [path], parse: async (read) => parse(path, await read(path)) }),
  );
  return readNotes(vault, folder, sources);
}

/** Notes that only git still has, by path and blob id. */
export async function readRemovedNotes<T>(
  vault: Vault,
  cacheName: string,
  notes: [path: string, blob: string][],
  parse: Parser<T>,
): Promise<T[]> {
  const sources = notes.map(
    ([path, blob]): NoteSource<T> => ({
      paths: [blob],
      parse: () => parse(path, String(readBlobs(vault.dir, [blob])[0])),
    }),
  );
  return (await readNotes(vault, cacheName, sources)).values;
}
