// What the detached process does for a batch of requests.
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { readRecord } from "../agents/connections.ts";
import type { ScanRequest } from "../agents/scan-queue.ts";
import { findTranscripts, historyFolders } from "../capture/discover.ts";
import { adapterOf } from "../hosts/adapters.ts";
import type { HostName } from "../hosts/index.ts";
import { type ScanOptions, scan, scanTurn } from "../scanning/scan.ts";
import { readHead } from "../vault/git.ts";
import { isWithin } from "../vault/is-within.ts";
import type { Located } from "../vault/machine-state.ts";
import { openVault, type Vault } from "../vault/vault.ts";
import { isCurrent } from "./briefing.ts";
import { carryBriefings, readBriefings } from "./carry-briefings.ts";

const WAIT_MS = 30_000;

function historyOf(host: HostName): string[] {
  return adapterOf(host)?.history.folders() ?? [];
}

function isUnder(path: string, folders: string[]): boolean {
  return folders.some((folder) => isWithin(path, folder));
}

/** The files and folders to which a session has written. */
function writtenBy({ host, transcript }: ScanRequest): string[] {
  const { database, hasProjectFolders } = adapterOf(host)?.history ?? {};
  if (database) return historyOf(host);
  if (!transcript) return [];
  if (hasProjectFolders && isUnder(dirname(dirname(transcript)), historyOf(host))) return [dirname(transcript)];
  return statSync(transcript, { throwIfNoEntry: false })?.isFile() ? [transcript] : [];
}

/** A host that is connected for one project only has no other project's history read. */
function pathsFor(vault: Vault, requests: ScanRequest[]): string[] {
  const { connections } = readRecord(vault);
  const everywhere = connections.filter(({ root, by }) => !root && by !== "links");
  const whole = everywhere.flatMap(({ host }) => historyOf(host));
  const named = requests.flatMap(writtenBy).filter((path) => !isUnder(path, whole));
  return [...new Set([...whole, ...named])].filter((path) => existsSync(path));
}

/** Scans the turn, and tells whether that leaves nothing more to do. */
async function serveTurn(vault: Vault, options: ScanOptions): Promise<boolean> {
  const [head, briefings] = [readHead(vault.dir), readBriefings(vault)];
  const areCurrent = briefings.length > 0 && briefings.every(([, briefing]) => isCurrent(vault, briefing));
  const { wasSettled, isMined } = await scanTurn(vault, options, areCurrent ? head : undefined);
  if (isMined) return false;
  if (wasSettled) carryBriefings(vault, briefings);
  return wasSettled || briefings.length === 0;
}

export async function runJobs({ dir }: Located, requests: ScanRequest[]): Promise<void> {
  const vault = await openVault(dir);
  const paths = pathsFor(vault, requests);
  const isComplete = historyFolders().every((folder) => paths.includes(folder) || !existsSync(folder));
  const found = paths.length > 0 ? findTranscripts(paths) : { files: [], skipped: {} };
  const options = { transcripts: { ...found, isComplete }, waitMs: WAIT_MS };
  // A request that waits beside another may be left from a scan that was killed before it had mined.
  const isTurn = requests.length === 1 && requests[0]?.isTurn === true;
  if (!isTurn) await scan(vault, options);
  else if (await serveTurn(vault, options)) return;
  await (await import("./after-scan.ts")).afterScan(vault, isTurn);
}
