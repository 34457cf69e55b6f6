// A change that was made through a link becomes a draft that waits for a person, and the copy is restored.
import { join } from "node:path";
import { skillFolder } from "../../../vault-schema/layout.ts";
import { readRecord } from "../../agents/connections.ts";
import { markCopy, readCopyMark } from "../../agents/links/link-folder.ts";
import {
  contentForAgents,
  type FileIds,
  fileIds,
  folderStamp,
  livePath,
  readLive,
  writeLive,
} from "../../vault/live.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Writer } from "../../vault/writer.ts";
import type { LinkEdit } from "./link-edit.ts";

function editIn(vault: Vault, name: string, folder: string, given: FileIds): LinkEdit[] {
  const files = fileIds(folder);
  const differing = Object.keys(files).filter((file) => files[file] !== given[file]);
  const missing = Object.keys(given).filter((file) => !(file in files));
  // A copy that was deleted whole proposes nothing.
  if (differing.length + missing.length === 0 || Object.keys(files).length === 0) return [];
  // What agrees with the vault is our own refresh, cut short.
  const source = fileIds(join(vault.dir, skillFolder(name)), contentForAgents);
  const changed = differing.filter((file) => files[file] !== source[file]);
  const removed = missing.filter((file) => file in source);
  return changed.length + removed.length > 0 ? [{ name, folder, files, changed, removed }] : [];
}

function findLinkEdits(vault: Vault): LinkEdit[] {
  const inLive = readLive(vault).flatMap(({ name, files, stamp }) => {
    const copy = livePath(vault, name);
    return stamp === folderStamp(join(vault.dir, skillFolder(name)), copy) ? [] : editIn(vault, name, copy, files);
  });
  const inCopies = Object.entries(readRecord(vault).linked).flatMap(([folder, { copies }]) =>
    copies.flatMap((name) => {
      const mark = readCopyMark(join(folder, name));
      return mark ? editIn(vault, name, join(folder, name), mark.files) : [];
    }),
  );
  return [...inLive, ...inCopies];
}

/** Once an edit is a draft, its copy counts as unedited and out of date, and the next refresh overwrites it. */
export async function holdLinkEdits({ vault, commit }: Writer): Promise<void> {
  const edits = findLinkEdits(vault);
  if (edits.length === 0) return;
  commit(await (await import("./link-edit-drafts.ts")).draftLinkEdits(vault, edits));
  const live = readLive(vault);
  for (const { name, folder, files } of edits) {
    const skill = folder === livePath(vault, name) && live.find((other) => other.name === name);
    if (skill) Object.assign(skill, { files, stamp: "" });
    else markCopy(folder, livePath(vault));
  }
  writeLive(vault, live);
}
