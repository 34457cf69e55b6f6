// The scans that hooks have asked for. A request stays until a scan has served it, so old ones show that capture is dead.
import { rmSync } from "node:fs";
import { DAY } from "../../vault-schema/time.ts";
import type { HostName } from "../hosts/index.ts";
import { listFiles } from "../vault/files.ts";
import { type Located, readJson, statePath, writeJson } from "../vault/machine-state.ts";

const FOLDER = "scan-requests";
/** Beyond these, the catch-up over all history finds what a request would have named. */
const MAX_PENDING = 200;
const DEAD_AFTER_DAYS = 2;

export interface ScanRequest {
  host: HostName;
  plugin: boolean;
  transcript?: string | undefined;
  /** A turn has ended, and its session goes on for all that is known. */
  isTurn?: boolean;
}

/** Oldest first. */
export function pendingRequests(vault: Located): string[] {
  return listFiles(statePath(vault), FOLDER);
}

export function addRequest(vault: Located, request: ScanRequest): void {
  if (pendingRequests(vault).length >= MAX_PENDING) return;
  writeJson(statePath(vault, FOLDER, `${Date.now()}-${process.pid}`), request);
}

export function readRequests(vault: Located, pending: string[]): ScanRequest[] {
  return pending.flatMap((name) => readJson<ScanRequest>(statePath(vault, name)) ?? []);
}

export function lastHookRun(vault: Located, host: HostName): number | undefined {
  return readJson(statePath(vault, `last-hook-${host}.json`));
}

export function markServed(vault: Located, pending: string[]): void {
  for (const host of new Set(readRequests(vault, pending).map((request) => request.host)))
    writeJson(statePath(vault, `last-hook-${host}.json`), Date.now());
  for (const name of pending) rmSync(statePath(vault, name), { force: true });
  writeJson(statePath(vault, "last-capture.json"), Date.now());
}

export function lastCapture(vault: Located): number | undefined {
  return readJson(statePath(vault, "last-capture.json"));
}

/** For how many days no scan has succeeded. One request alone is what closing the lid after a turn leaves. */
export function deadDays(vault: Located): number | undefined {
  const [oldest, second] = pendingRequests(vault);
  if (!oldest || !second) return undefined;
  const days = (Date.now() - Number.parseInt(oldest.slice(FOLDER.length + 1), 10)) / DAY;
  return days >= DEAD_AFTER_DAYS ? Math.floor(days) : undefined;
}
