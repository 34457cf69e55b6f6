// What a remote sends lands in a second repository, which borrows the vault's objects. So nothing of a history that is
// refused, or that holds something forgotten, ever enters the vault's own.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository } from "./create.ts";
import { git, gitFolder, objectFormat } from "./git.ts";

/** The quarantine's only branch, and its HEAD. */
export const FETCHED_REF = "refs/heads/main";

/** The vault's own settings are included, since they may say how to reach the remote. */
function settings(vaultConfig: string): string {
  return `[include]
path = ${JSON.stringify(vaultConfig)}
[fetch]
fsckObjects = true
unpackLimit = 1
writeCommitGraph = false
[gc]
auto = 0
[maintenance]
auto = false
`;
}

/** For the holder of the vault's lock. The repository is gone afterwards, with any that a killed run left. */
export async function withQuarantine<T>(vaultDir: string, work: (dir: string) => Promise<T>): Promise<T> {
  const parent = join(vaultDir, ".cache", "sync");
  const clear = (): void => rmSync(parent, { recursive: true, force: true, maxRetries: 5 });
  clear();
  mkdirSync(parent, { recursive: true });
  try {
    // A new name each time, since the git of a killed run may still be writing.
    const dir = mkdtempSync(join(parent, "fetched-"));
    createRepository(dir, objectFormat(vaultDir));
    writeFileSync(join(dir, ".git", "objects", "info", "alternates"), `${join(gitFolder(vaultDir), "objects")}\n`);
    appendFileSync(join(dir, ".git", "config"), settings(join(gitFolder(vaultDir), "config")));
    return await work(dir);
  } finally {
    clear();
  }
}

/** Copies into the vault what `commit` needs beyond `head`, and nothing else. */
export function admit(quarantine: string, vaultDir: string, commit: string, head: string): void {
  const packs = join(gitFolder(vaultDir), "objects", "pack");
  mkdirSync(packs, { recursive: true });
  const options = ["--quiet", "--revs", "--non-empty", "--delta-base-offset", "--window=0"];
  git(quarantine, ["pack-objects", ...options, join(packs, "pack")], { input: `${commit}\n^${head}\n` });
}
