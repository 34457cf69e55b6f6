import { latest, timestamp } from "../../../vault-schema/time.ts";
import type { MachineRecord } from "../../agents/connections.ts";
import { logPath, readLog } from "../../agents/hook-log.ts";
import { ownCommand } from "../../agents/own-command.ts";
import { deadDays, lastCapture } from "../../agents/scan-queue.ts";
import { findTranscripts } from "../../capture/discover.ts";
import { skippedSoFar } from "../../capture/memory.ts";
import { addSkipped, describeSkipped } from "../../capture/skipped.ts";
import { readProjects } from "../../vault/projects.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Diagnosis } from "./diagnosis.ts";

async function checkScans(vault: Vault, { connections }: MachineRecord): Promise<Diagnosis[]> {
  const check = "capture";
  const [last, dead] = [lastCapture(vault), deadDays(vault)];
  const since = last === undefined ? "" : timestamp(last);
  const failure = readLog(vault).findLast((line) => line > since);
  const fix = `See ${logPath(vault)}, and what this says: ${ownCommand(vault, "scan")}`;
  if (dead !== undefined) {
    return [{ check, state: "fail", found: `No scan has succeeded for ${dead} days. ${failure ?? ""}`.trim(), fix }];
  }
  if (failure) return [{ check, state: "fail", found: `The last hook or scan failed: ${failure}`, fix }];
  const newest = latest((await readProjects(vault)).map(({ lastActive }) => lastActive));
  const ledger = newest ? `The newest entry is from ${newest.slice(0, 10)}.` : "The ledger is empty.";
  if (since) return [{ check, state: "ok", found: `The last background scan ended at ${since}. ${ledger}` }];
  const next = connections.some(({ by }) => by !== "links")
    ? "Start a session in your agent."
    : ownCommand(vault, "scan");
  return [{ check, state: "note", found: `No hook has started a scan yet. ${ledger}`, fix: next }];
}

/** A scan in the background has no one to tell what it passed over. */
function checkSkipped(vault: Vault): Diagnosis[] {
  const skipped = describeSkipped({ ...addSkipped(findTranscripts([]).skipped, skippedSoFar(vault)), emptyFiles: 0 });
  const found = `Scans pass over ${skipped}. Work that was done there is missing from the ledger.`;
  return skipped ? [{ check: "reading", state: "note", found, fix: "A newer Wellworn may read it." }] : [];
}

export async function checkCapture(vault: Vault, record: MachineRecord): Promise<Diagnosis[]> {
  return [...(await checkScans(vault, record)), ...checkSkipped(vault)];
}
