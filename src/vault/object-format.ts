// A vault that holds nothing yet takes on the hash of the remote that it is about to join.

import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { claimFolder, createRepository } from "./create.ts";
import { readText } from "./files.ts";
import { git, gitFolder, type ObjectFormat, objectFormat, readHead } from "./git.ts";
import { acquireLock } from "./lock.ts";
import { hasRepository, type Vault } from "./vault.ts";

const WAIT_MS = 120_000;

/** HEAD goes first, so that a run that is killed leaves what the next takes for no repository. */
const OF_THE_REPOSITORY = ["HEAD", "index", "refs", "packed-refs", "logs", "objects", "config"];

function hasNotes(dir: string): boolean {
  const folders = readdirSync(dir, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name[0] !== ".",
  );
  return folders.some(({ name }) => readdirSync(join(dir, name)).length > 0);
}

/** Its settings may have been edited. They stay on disk, and are committed again. */
function isUnused(dir: string): boolean {
  if (readHead(dir)) return !git(dir, ["log", "--all", "--format=", "--name-only"]).includes("/");
  // Git cannot read a repository that has lost its HEAD, although its history is all there.
  return !existsSync(join(gitFolder(dir), "objects")) || !hasNotes(dir);
}

export async function adoptFormat(vault: Vault, format: ObjectFormat): Promise<void> {
  const { dir } = vault;
  if (hasRepository(vault) && objectFormat(dir) === format) return;
  const lock = await acquireLock(join(claimFolder(dir), "lock"), WAIT_MS);
  try {
    if (!isUnused(dir)) return;
    const settings = readText(gitFolder(dir), "config") ?? "";
    for (const name of OF_THE_REPOSITORY) rmSync(join(gitFolder(dir), name), { recursive: true, force: true });
    createRepository(dir, format);
    // They may say how to reach the remote.
    appendFileSync(
      join(gitFolder(dir), "config"),
      settings.replace(/^\s*(?:repositoryformatversion|objectformat)\b.*\n/gim, ""),
    );
  } finally {
    lock.release();
  }
}
