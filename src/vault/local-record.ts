// The local files that lie in the vault's own skill folders.
import type { LocalFile } from "./local-files.ts";
import { type Located, readJson, statePath } from "./machine-state.ts";

export interface LocalFolder {
  /** Such as `skills/NAME`. */
  folder: string;
  /** The `ownerOf` its draft or skill, by which its files find it again when the folder moves. */
  owner?: string | undefined;
  local: LocalFile[];
}

export function localRecordPath(vault: Located): string {
  return statePath(vault, "local-files.json");
}

export function readLocalFolders(vault: Located): LocalFolder[] {
  const folders = readJson<LocalFolder[]>(localRecordPath(vault));
  return Array.isArray(folders) ? folders : [];
}

/** As paths in the vault. */
export function localPaths(vault: Located): Set<string> {
  return new Set(readLocalFolders(vault).flatMap(({ folder, local }) => local.map(({ path }) => `${folder}/${path}`)));
}
