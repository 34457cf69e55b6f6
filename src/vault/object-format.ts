// A vault that holds nothing yet takes on the hash of the remote that it is about to join.

import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { claimFolder, createRepository } from "./create.ts";
import { readText } from "./files.ts";
import { git, gitFolder, type ObjectFormat, objectFormat, readHead } from "./git.ts";
import { acquireLock } from "./lock.ts";
import { hasRepository, type Vault } from "./vault.ts";

const WAIT_MS = 120_000;

/** HEAD goes first, so that a run that is killed leaves what the next takes for no repository. */
const OF_THE_REPOSITORY = ["HEAD", "index", "refs", "packed-refs", "logs", "objects", "config"];

/** Its settings may have been edited. They stay on disk, and are committed again. */
function isUnused(dir: string): boolean {
  return !readHead(dir) || !git(dir, ["log", "--all", "--format=", "--name-only"]).includes("/");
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
