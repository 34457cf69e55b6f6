// One copy of a skill, in `.live/` or in a host's folder. Only a file that is as Wellworn wrote it is replaced or removed.

import { cpSync, lstatSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { MAX_FILE_BYTES } from "./edits.ts";
import { errorCode, movePath, removeEmptyParents, writeAtomic } from "./files.ts";
import { blobId } from "./git.ts";
import { keepEdit, type Shelf, shelve } from "./kept.ts";
import { COPY_MARK, type Copy, type FileIds, ownEntries, travellingFiles } from "./live.ts";
import { contentForAgents } from "./live-text.ts";
import type { Located } from "./machine-state.ts";
import { isAmong, pathsOf } from "./skill-files.ts";

/** In place of an id, for a link, a folder or a file that cannot be opened. */
export const NO_FILE = "other";

/** A large file is known by its size and time, and never read. */
function idOf(path: string, read: () => Buffer | string): string {
  const { size, mtimeMs } = statSync(path);
  return size > MAX_FILE_BYTES ? `${size} ${Math.floor(Math.round(mtimeMs) / 2000)}` : blobId(read());
}

function orNoFile(look: () => string | undefined): string | undefined {
  try {
    return look();
  } catch (error) {
    if (!errorCode(error)) throw error;
    return errorCode(error) === "ENOENT" ? undefined : NO_FILE;
  }
}

/** Nothing if there is no such file. One that lies behind a link to a folder is not ours, and gets `NO_FILE`. */
export function idInCopy(copy: string, file: string): string | undefined {
  const path = join(copy, file);
  return orNoFile(() => {
    for (const { index } of file.matchAll(/\//g)) {
      if (!lstatSync(join(copy, file.slice(0, index))).isDirectory()) return NO_FILE;
    }
    return lstatSync(path).isFile() ? idOf(path, () => readFileSync(path)) : NO_FILE;
  });
}

/** The ids that the files of this folder would have in a copy. */
export function sourceIds(folder: string): FileIds {
  return Object.fromEntries(
    travellingFiles(folder).flatMap((file) => {
      const id = orNoFile(() => idOf(join(folder, file), () => contentForAgents(folder, file)));
      return id && id !== NO_FILE ? [[file, id]] : [];
    }),
  );
}

/** The entries of a copy that are new or changed, and the files that it has lost. */
export function changesIn(copy: string, { files, local }: Copy): { touched: string[]; missing: string[] } {
  const entries = ownEntries(copy, pathsOf(local));
  return {
    touched: entries.filter((path) => !Object.hasOwn(files, path) || idInCopy(copy, path) !== files[path]),
    missing: Object.keys(files).filter((file) => idInCopy(copy, file) === undefined),
  };
}

/** Whether a file in the copy is new or changed, apart from those known to be local. */
export function isEdited(copy: string, state: Copy): boolean {
  const local = pathsOf(state.local);
  return changesIn(copy, state).touched.some((path) => !isAmong(path, local));
}

function copyFile(from: string, to: string, file: string): void {
  const [source, target] = [join(from, file), join(to, file)];
  const { mode, size } = statSync(source);
  const temporary = `${target}.wellworn.tmp`;
  rmSync(temporary, { force: true });
  if (size > MAX_FILE_BYTES) {
    cpSync(source, temporary, { dereference: true, preserveTimestamps: true });
    movePath(temporary, target);
  } else writeAtomic(target, contentForAgents(from, file), { temporary, mode: (mode & 0o755) | 0o600 });
}

function removeUnedited(copy: string, written: [file: string, id: string][]): void {
  for (const [file, id] of written) {
    const present = idInCopy(copy, file);
    if (present !== undefined && present !== id) continue;
    rmSync(join(copy, file), { force: true });
    removeEmptyParents(dirname(copy), `${basename(copy)}/${file}`);
  }
}

/**
 * Brings `to` in line with `from`, a file at a time, so that a host never finds the skill half there. `written` is what
 * the last call returned, and `only` names the files to take.
 */
export function copySkill(from: string, to: string, written: FileIds, only?: string[]): FileIds {
  const wanted = Object.entries(sourceIds(from)).filter(([file]) => !only || only.includes(file));
  const names = new Set(wanted.map(([file]) => file));
  removeUnedited(
    to,
    Object.entries(written).filter(([file]) => !names.has(file)),
  );
  const isExecutable = (...path: string[]): number => statSync(join(...path)).mode & 0o100;
  const files: FileIds = {};
  for (const [file, id] of wanted) {
    const [present, before] = [idInCopy(to, file), written[file]];
    if (present !== undefined && present !== before && present !== id) {
      if (before) files[file] = before;
      continue;
    }
    if (present !== id || isExecutable(to, file) !== isExecutable(from, file)) copyFile(from, to, file);
    files[file] = id;
  }
  return files;
}

/** Removes a copy. Whatever else lies in it is kept until the skill is live again. */
export function discardCopy(vault: Located, copy: string, files: FileIds, shelf: Shelf): void {
  if (!lstatSync(copy).isDirectory()) {
    rmSync(copy);
    return;
  }
  // With SKILL.md gone first, a removal that is cut short is not taken for a person's.
  removeUnedited(
    copy,
    Object.entries(files).sort(([a], [b]) => Number(b === SKILL_FILE) - Number(a === SKILL_FILE)),
  );
  rmSync(join(copy, COPY_MARK), { force: true });
  if (idInCopy(copy, SKILL_FILE)) {
    keepEdit(vault, copy, { name: shelf.name, reason: "no skill of that name was live any more", needsMending: true });
  }
  shelve(vault, copy, shelf);
}
