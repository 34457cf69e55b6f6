// A change that was made through a link becomes a draft that waits for a person, and the copy is restored.
// The exception is a harmless change to a handbook: see `handbook-edit.ts`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { SKILL_FILE, skillFolder } from "../../../vault-schema/layout.ts";
import { readRecord } from "../../agents/connections.ts";
import { liveName } from "../../agents/links/link-folder.ts";
import { namesAt } from "../../hosts/disk.ts";
import { keepEdit } from "../../vault/kept.ts";
import {
  type Copy,
  copyStamp,
  type LiveSkill,
  livePath,
  markCopy,
  readCopyMark,
  readLive,
  writeLive,
} from "../../vault/live.ts";
import { changesIn, copySkill, idInCopy, sourceIds } from "../../vault/live-copy.ts";
import { findLocalFiles } from "../../vault/local-files.ts";
import { localPaths } from "../../vault/local-record.ts";
import { isAmong, pathsOf } from "../../vault/skill-files.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Writer } from "../../vault/writer.ts";
import type { LinkEdit } from "./link-edit.ts";

async function editIn(vault: Vault, name: string, folder: string, before: Copy): Promise<LinkEdit[]> {
  const { touched, missing } = changesIn(folder, before);
  const known = before.local ?? [];
  if (touched.length + missing.length + known.length === 0) return [];
  const source = sourceIds(join(vault.dir, skillFolder(name)));
  // What agrees with the vault is our own refresh, cut short.
  const differing = touched.filter((file) => !Object.hasOwn(source, file) || idInCopy(folder, file) !== source[file]);
  const paths = differing.filter((file) => file !== SKILL_FILE && !file.startsWith(`${SKILL_FILE}/`));
  const local = await findLocalFiles(folder, { paths, own: Object.keys(before.files), known });
  const inVault = localPaths(vault);
  const isLocalInVault = (file: string): boolean => isAmong(`${skillFolder(name)}/${file}`, inVault);
  const judged = pathsOf(local);
  for (const path of paths.filter((file) => isLocalInVault(file) && !isAmong(file, judged))) {
    local.push({ path, reason: "the vault keeps it out of git too" });
  }
  const [isLocal, wasLocal] = [pathsOf(local), pathsOf(known)];
  const changed = [
    ...(paths.length < differing.length ? [SKILL_FILE] : []),
    ...paths.filter((file) => !isAmong(file, isLocal)),
  ];
  // A copy that has lost its SKILL.md was deleted, which proposes nothing.
  const lost = missing.includes(SKILL_FILE) ? [] : missing;
  const removed = lost.filter((file) => file in source && !isLocalInVault(file) && !isAmong(file, wasLocal));
  const isNews = changed.length + removed.length > 0 || JSON.stringify(local) !== JSON.stringify(known);
  return isNews ? [{ name, folder, before, changed, removed, local }] : [];
}

/** With the index lost, a copy is compared with its skill as that is now. */
function withUnlisted(vault: Vault, live: LiveSkill[]): LiveSkill[] {
  const unlisted = namesAt(livePath(vault)).filter(
    (name) => !live.some((skill) => skill.name === name) && existsSync(join(vault.dir, skillFolder(name), SKILL_FILE)),
  );
  return live.concat(
    unlisted.map((name) => {
      const ids = Object.entries(sourceIds(join(vault.dir, skillFolder(name))));
      const files = Object.fromEntries(ids.filter(([file]) => idInCopy(livePath(vault, name), file)));
      return { name, files, stamp: "", projects: [], fixes: [] };
    }),
  );
}

/** Changes nothing. */
export async function findLinkEdits(vault: Vault, live = readLive(vault)): Promise<LinkEdit[]> {
  const edits: LinkEdit[] = [];
  for (const skill of live) {
    const { name, stamp } = skill;
    if (stamp === copyStamp(vault, join(vault.dir, skillFolder(name)), skill)) continue;
    edits.push(...(await editIn(vault, name, livePath(vault, name), skill)));
  }
  for (const [folder, { copies }] of Object.entries(readRecord(vault).linked)) {
    for (const name of copies) {
      const mark = readCopyMark(join(folder, name));
      if (mark) edits.push(...(await editIn(vault, liveName(livePath(vault), name), join(folder, name), mark)));
    }
  }
  return edits;
}

/** Once an edit is a draft, its copy counts as unedited and out of date, and the next refresh overwrites it. */
export async function holdLinkEdits({ vault, commit }: Writer): Promise<void> {
  const live = withUnlisted(vault, readLive(vault));
  const edits = await findLinkEdits(vault, live);
  if (edits.length === 0) return;
  for (const edit of edits) {
    const { name, folder, before, changed, removed, local } = edit;
    // Taken before the files are read, so that a save in between is seen as a further edit.
    const seen = changed.flatMap((file) => (idInCopy(folder, file) ? [[file, idInCopy(folder, file)]] : []));
    const kept = Object.entries(before.files).filter(([file]) => !removed.includes(file));
    const after: Copy = { files: Object.fromEntries([...kept, ...seen]), local };
    if (changed.length + removed.length > 0) {
      const { commits, original, isLeft } = await (await import("./link-edit-drafts.ts")).draftLinkEdit(vault, edit);
      commit(commits);
      if (isLeft) after.files = { ...before.files };
      if (original) {
        keepEdit(vault, folder, original);
        // The command may yet fail, and never come to the refresh.
        const source = join(vault.dir, skillFolder(name));
        Object.assign(after.files, copySkill(source, folder, {}, [SKILL_FILE]));
      }
    }
    if (folder === livePath(vault, name)) Object.assign(before, after, { stamp: "" });
    else markCopy(folder, { ...before, ...after, live: livePath(vault) });
    writeLive(vault, live);
  }
}
