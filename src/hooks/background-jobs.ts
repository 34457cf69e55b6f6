// What the detached process does for a batch of requests.
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { dropOldClaims } from "../agents/claims.ts";
import { readRecord } from "../agents/connections.ts";
import { logFailure } from "../agents/hook-log.ts";
import type { ScanRequest } from "../agents/scan-queue.ts";
import { findTranscripts, historyFolders } from "../capture/discover.ts";
import { adapterOf } from "../hosts/adapters.ts";
import type { HostName } from "../hosts/index.ts";
import { refreshStaleness } from "../lifecycle/check/examine.ts";
import { scan } from "../scanning/scan.ts";
import { mendWiring } from "../setup/mend-wiring.ts";
import { isWithin } from "../vault/is-within.ts";
import type { Located } from "../vault/machine-state.ts";
import { openVault, type Vault } from "../vault/vault.ts";
import { writeBriefings } from "./write-briefings.ts";

const WAIT_MS = 30_000;

/** What follows a scan, in order. One that fails is logged, and the rest still run. */
const AFTER_SCAN: ((vault: Vault) => unknown)[] = [mendWiring, dropOldClaims, refreshStaleness, writeBriefings];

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

export async function runJobs({ dir }: Located, requests: ScanRequest[]): Promise<void> {
  const vault = await openVault(dir);
  const paths = pathsFor(vault, requests);
  const isComplete = historyFolders().every((folder) => paths.includes(folder) || !existsSync(folder));
  const found = paths.length > 0 ? findTranscripts(paths) : { files: [], skipped: {} };
  await scan(vault, { transcripts: { ...found, isComplete }, waitMs: WAIT_MS });
  for (const job of AFTER_SCAN) {
    try {
      await job(vault);
    } catch (error) {
      await logFailure(vault, job.name, error);
    }
  }
}
