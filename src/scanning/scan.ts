import { differenceBy } from "es-toolkit/array";
import type { Fault } from "../../vault-schema/user-error.ts";
import { type CaptureOptions, type CaptureReport, captureHistory } from "../capture/capture-history.ts";
import type { Drafted } from "../curator/changes/drafting.ts";
import { isMiningDue, setMiningDue } from "../drafting/mining-due.ts";
import { readTombstones } from "../forgetting/tombstones.ts";
import { dropOldCaches } from "../vault/cache.ts";
import { readHead, tryGit } from "../vault/git.ts";
import { deriveFromShards, listShards, readLedger, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";
import { OUTSIDE_LEDGER, type WriteOptions, type Writer, writeVault } from "../vault/writer.ts";
import { changeVault, followAfter, settleBefore } from "../writing/change-vault.ts";
import { hasNewEvidence, keysBySession } from "./new-evidence.ts";
import type { Notice } from "./notice.ts";
import { archiveOutgrownSkills } from "./outgrown-skills.ts";

export interface ScanReport {
  captured: CaptureReport;
  drafted: Drafted;
  /** From a project that turned out to be several repositories to the projects that they are now. */
  splits: Record<string, string[]>;
  /** Skills that were archived, since a project that they were joined with had rejected them. */
  overruled: Notice[];
  withheld: Fault[];
}

export type ScanOptions = Pick<CaptureOptions, "transcripts" | "onProgress" | "isTurn"> & WriteOptions;

type Capture = Omit<ScanReport, "drafted">;

async function capture(
  writer: Writer,
  options: ScanOptions & Pick<CaptureOptions, "onFirstEntries">,
): Promise<Capture> {
  const { vault } = writer;
  const tombstones = await readTombstones(vault);
  const overruled: Notice[] = [];
  const splits: ScanReport["splits"] = {};
  const captured = await captureHistory(writer, {
    ...options,
    forgetting:
      tombstones.length > 0 ? (await import("../forgetting/recognise.ts")).forgettingIn(vault, tombstones) : undefined,
    async onRefiling(refiling) {
      for (const [old, parts] of refiling.splits) if (parts.length > 1) splits[old] = parts;
      return (await import("./project-renames.ts")).followProjects(writer, refiling, overruled);
    },
  });
  return { captured, splits, overruled, withheld: writer.withheld };
}

async function draft(writer: Writer, { captured }: Capture): Promise<Drafted> {
  const { vault } = writer;
  const hadUnmined = isMiningDue(vault);
  const { drafted, unfound } = await (await import("../drafting/update-drafts.ts")).updateDrafts(writer);
  await archiveOutgrownSkills(writer, unfound);
  if (captured.added > 0 || hadUnmined) {
    // The index then has the id of each folder, and `git status` need not read those that have not changed.
    tryGit(vault.dir, ["write-tree"]);
    tryGit(vault.dir, ["gc", "--auto", "--quiet"]);
    dropOldCaches(vault);
  }
  return drafted;
}

/** Transcripts into the ledger, and the ledger into drafts. */
export function scan(vault: Vault, options: ScanOptions): Promise<ScanReport> {
  async function work(writer: Writer): Promise<ScanReport> {
    const report = await capture(writer, {
      ...options,
      onFirstEntries: async (entries, commit) =>
        (await import("../drafting/findings.ts")).mineWhileCommitting(vault, entries, commit),
    });
    return { ...report, drafted: await draft(writer, report) };
  }
  return changeVault(vault, work, options);
}

/** Nothing if the ledger is as it was. */
async function teachesSince(vault: Vault, before: Shard[]): Promise<boolean | undefined> {
  const after = listShards(vault);
  const changed = differenceBy(after, before, ({ folder, tree }) => folder + tree);
  if (changed.length === 0) return undefined;
  const isChanged = ({ folder }: Shard): boolean => changed.some((shard) => shard.folder === folder);
  // A month's cache holds one version of it, so the earlier one is read first.
  const earlier = await readLedger(vault, before.filter(isChanged));
  return hasNewEvidence(earlier, await readLedger(vault, changed), async (project) => {
    const months = after.filter((shard) => shard.project === project);
    return (await deriveFromShards(vault, "step-keys", keysBySession, months)).flat();
  });
}

export interface TurnReport {
  /** No note, copy or commit had changed since `settledAt`. */
  wasSettled: boolean;
  isMined: boolean;
}

/**
 * A scan that leaves mining for later if the turn has taught nothing. Edits to the ledger wait for a full scan too.
 * `settledAt` is a commit at which the caller knows that the person's edits are settled and the hosts are in line.
 */
export function scanTurn(vault: Vault, options: ScanOptions, settledAt?: string): Promise<TurnReport> {
  let attempts = 0;
  async function work(writer: Writer): Promise<TurnReport> {
    // When the work is repeated, the turn may have been recorded already.
    const isRepeated = attempts++ > 0;
    const wasSettled = readHead(vault.dir) === settledAt;
    if (!wasSettled) await settleBefore(writer);
    const before = listShards(vault);
    const report = await capture(writer, { ...options, isTurn: true });
    // With no new entry, mining costs little and sees changed instruction files, unless earlier turns wait to be mined.
    const isMined = isRepeated || ((await teachesSince(vault, before)) ?? !isMiningDue(vault));
    if (isMined) await draft(writer, report);
    else setMiningDue(vault, true);
    if (isMined || !wasSettled) await followAfter(writer);
    return { wasSettled, isMined };
  }
  return writeVault(vault, work, { ...options, editsUnder: OUTSIDE_LEDGER });
}
