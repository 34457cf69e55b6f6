// The texts as they were written to `.live/`. An edit through a link is compared with these, since a copy differs from
// the vault's file where comments and wiki links were stripped.

import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isMarkdown } from "../text/asides.ts";
import { MAX_FILE_BYTES } from "./edits.ts";
import { ifPresent, readText, writeAtomic } from "./files.ts";
import { blobId, objectFormat, readBlobs } from "./git.ts";
import type { FileIds, LiveSkill } from "./live.ts";
import { contentForAgents } from "./live-text.ts";
import { type Located, statePath } from "./machine-state.ts";

const FOLDER = "live-texts";

/** Stores the texts that git cannot find by their id: those that differ from the vault's own, or all if its ids are longer. */
export function rememberLiveTexts(vault: Located, source: string, files: FileIds): void {
  const isInGit = objectFormat(vault.dir) === "sha1";
  for (const file of Object.keys(files).filter((one) => !isInGit || isMarkdown(one))) {
    if (statSync(join(source, file)).size > MAX_FILE_BYTES) continue;
    const text = contentForAgents(source, file);
    if (isInGit && readFileSync(join(source, file)).equals(Buffer.from(text))) continue;
    writeAtomic(statePath(vault, FOLDER, blobId(text)), text, { mode: 0o600 });
  }
}

export function dropOldLiveTexts(vault: Located, live: LiveSkill[]): void {
  const ids = new Set(live.flatMap(({ files }) => Object.values(files)));
  for (const id of ifPresent(() => readdirSync(statePath(vault, FOLDER))) ?? []) {
    if (!ids.has(id)) rmSync(statePath(vault, FOLDER, id));
  }
}

/** By the id that a copy's record has for the file. */
export function liveText(vault: Located, id: string | undefined): string | undefined {
  if (!id) return undefined;
  return readText(statePath(vault, FOLDER, id)) ?? readBlobs(vault.dir, [id])[0]?.toString();
}
