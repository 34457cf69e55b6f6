import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Change, Commit } from "../../vault-schema/change.ts";
import { CONFIG } from "../../vault-schema/layout.ts";
import { type NoteError, UserError } from "../../vault-schema/user-error.ts";
import { advanceTo, applyCommits, EditedMeanwhile, recordCommit } from "./commit.ts";
import { claimFolder, missingFiles } from "./create.ts";
import { collectEdits, type WorkTree } from "./edits.ts";
import { GitFailure, gitFolder } from "./git.ts";
import { hideLocalFiles } from "./hide-local-files.ts";
import { acquireLock } from "./lock.ts";
import { beginWork, endWork } from "./recovery.ts";
import { openVault, type Vault } from "./vault.ts";

export interface Writer {
  vault: Vault;
  /** Edited files that were not committed, because of a secret, their size or their name. */
  withheld: NoteError[];
  /** Makes the commits and writes their files, all or none. Tells whether anything changed. */
  commit: (commits: Commit[]) => boolean;
  /** Moves the vault to a commit that git holds already. */
  advanceTo: (commit: string) => void;
}

export interface WriteOptions {
  /** How long to wait for another writer before `VaultBusy` is thrown. */
  waitMs?: number;
  /** Edits are looked for only under these paths. The rest are left for the next writer, unless they are in the way. */
  editsUnder?: string[];
}

/** For `editsUnder`, where the time must not grow with the ledger. */
export const OUTSIDE_LEDGER = [CONFIG, "drafts", "skills", "archive", "decisions"];

const OPERATIONS = {
  MERGE_HEAD: "merge",
  REVERT_HEAD: "revert",
  CHERRY_PICK_HEAD: "cherry-pick",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  sequencer: "revert or cherry-pick",
};
const MAX_ATTEMPTS = 5;

export function refuseMidOperation(dir: string): void {
  for (const [marker, operation] of Object.entries(OPERATIONS)) {
    if (!existsSync(join(gitFolder(dir), marker))) continue;
    throw new UserError(`a git ${operation} is under way in ${dir}, so nothing was written; finish or abort it first`);
  }
}

export function refuseUnsettled(dir: string, { unmerged, branch }: WorkTree): void {
  if (unmerged[0])
    throw new UserError(`${join(dir, unmerged[0])} is unmerged, so nothing was written; resolve it first`);
  if (!branch)
    throw new UserError(`${dir} is not on a branch, so nothing was written; run \`git switch -\` there first`);
}

function describeEdits([first, ...rest]: Change[]): string {
  return `${first?.path}${rest.length > 0 ? ` and ${rest.length} more` : ""}`;
}

/** Commits the person's edits, on their own, and returns a writer on top of them. */
async function begin(vault: Vault, under: string[]): Promise<Writer> {
  const { dir } = vault;
  const tree = await hideLocalFiles(vault, under);
  refuseUnsettled(dir, tree);
  let { head } = tree;
  function commit(commits: Commit[]): boolean {
    const [before, filled] = [head, commits.filter(({ changes }) => changes.length > 0)];
    if (filled.length > 0) head = applyCommits(dir, head, filled);
    return head !== before;
  }

  const basics = (await missingFiles(dir)).filter(({ path }) => !tree.edited.includes(path));
  commit([{ kind: "init", summary: "set up the vault", changes: basics }]);
  if (basics.length > 0) mkdirSync(join(dir, "drafts"), { recursive: true });
  // A new `.gitignore` hides some of what was listed.
  const { edited } = basics.length > 0 ? await hideLocalFiles(vault, []) : tree;
  const { changes, withheld } = await collectEdits(dir, edited);
  if (changes.length > 0) head = recordCommit(dir, head, { kind: "edit", summary: describeEdits(changes), changes });
  return {
    vault,
    withheld,
    commit,
    advanceTo(target) {
      advanceTo(dir, head, target);
      head = target;
    },
  };
}

async function workWithRetries<T>(
  vault: Vault,
  work: (writer: Writer) => T | Promise<T>,
  { editsUnder = [] }: WriteOptions,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work(await begin(vault, attempt === 1 ? editsUnder : []));
    } catch (error) {
      if (error instanceof EditedMeanwhile && attempt < MAX_ATTEMPTS) continue;
      if (error instanceof UserError && !(error instanceof GitFailure)) endWork(vault);
      throw error;
    }
  }
}

/**
 * The only way to change a vault: takes its lock, creates it if need be, and runs `work`. If the person saves a file
 * that `work` was about to change, their edit is committed and `work` runs again, so it must plan from what it reads.
 */
export async function writeVault<T>(
  vault: Vault,
  work: (writer: Writer) => T | Promise<T>,
  options: WriteOptions = {},
): Promise<T> {
  const lock = await acquireLock(join(claimFolder(vault.dir), "lock"), options.waitMs ?? 120_000);
  try {
    refuseMidOperation(vault.dir);
    // An exclusion that was added while this run waited for the lock holds for it.
    vault.settings = (await openVault(vault.dir)).settings;
    await beginWork(vault);
    const result = await workWithRetries(vault, work, options);
    endWork(vault);
    return result;
  } finally {
    lock.release();
  }
}
