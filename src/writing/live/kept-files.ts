// What lies on this machine alone, in words for the person.

import { join } from "node:path";
import { groupBy } from "../../../vault-schema/tally.ts";
import { readRecord } from "../../agents/connections.ts";
import { listKeptEdits, listShelves } from "../../vault/kept.ts";
import { livePath, readCopyMark, readLive } from "../../vault/live.ts";
import type { LocalFile } from "../../vault/local-files.ts";
import { readLocalFolders } from "../../vault/local-record.ts";
import type { Located } from "../../vault/machine-state.ts";
import { DEBRIS, entriesOf } from "../../vault/skill-files.ts";
import { THROUGH_LINK } from "./link-edit.ts";

export interface KeptNotice {
  /** The same for as long as there is nothing new to say. */
  key: string;
  text: string;
  advice: string;
  needsMending?: boolean;
}

const MAX_NAMED = 5;
const TO_SHARE = "None is needed. A file that holds no secret joins the skill by `git add -f` in the vault.";

function named(items: string[]): string {
  const more = items.length > MAX_NAMED ? ` and ${items.length - MAX_NAMED} more` : "";
  return (
    items
      .slice(0, MAX_NAMED)
      .join(", ")
      .replace(/\p{Cc}/gu, "?") + more
  );
}

export function inPlace(folder: string, local: LocalFile[] = []): KeptNotice[] {
  const line = (files: string[], reason: string): KeptNotice => ({
    key: `local ${folder} ${files[0]}`,
    text: `Kept on this machine and out of git: ${join(folder, named(files))} (${reason}).`,
    advice: TO_SHARE,
  });
  return [...groupBy(local, ({ reason }) => reason)].flatMap(([reason, group]) => {
    const files = group.map(({ path }) => path);
    return files.length > MAX_NAMED ? line(files, reason) : files.map((file) => line([file], reason));
  });
}

function shelved(vault: Located): KeptNotice[] {
  return listShelves(vault).flatMap(({ name, folder }) => {
    const files = entriesOf(folder).filter((path) => !DEBRIS.test(path));
    if (files.length === 0) return [];
    return {
      key: `shelved ${folder}`,
      text: `What you saved in the folder of ${name} is kept in ${folder}, out of git: ${named(files)}.`,
      advice: "It goes back when the skill does. Delete it if you no longer need it.",
    };
  });
}

function edits(vault: Located): KeptNotice[] {
  return listKeptEdits(vault).map(({ name, reason, needsMending, file, at }) => ({
    key: `kept edit ${file} ${at}`,
    text: `${name} was ${THROUGH_LINK}, but ${reason}. What you saved is kept in ${file}.`,
    advice: needsMending
      ? "Put what you want of it into the skill, then delete that file."
      : "Delete that file when you no longer need it.",
    needsMending,
  }));
}

export function keptNotices(vault: Located): KeptNotice[] {
  const copies = Object.entries(readRecord(vault).linked).flatMap(([folder, linked]) =>
    linked.copies.map((name) => join(folder, name)),
  );
  return [
    ...edits(vault),
    ...readLive(vault).flatMap(({ name, local }) => inPlace(livePath(vault, name), local)),
    ...copies.flatMap((copy) => inPlace(copy, readCopyMark(copy)?.local)),
    ...readLocalFolders(vault).flatMap(({ folder, local }) => inPlace(join(vault.dir, folder), local)),
    ...shelved(vault),
  ];
}
