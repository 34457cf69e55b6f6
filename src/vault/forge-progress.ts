// What the forges on this machine are doing now. An open record that no process announces here was interrupted.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { namesAt } from "../hosts/disk.ts";
import { isAlive, newHolder } from "./lock-holder.ts";
import { type Located, readJson, writeJson } from "./machine-state.ts";

export interface Progress {
  /** The path of its record. */
  record: string;
  id: string;
  name: string;
  stage: string;
}

/** Shared by every build, since the status line may run another than the forge. */
function folderOf({ dir }: Located): string {
  return join(dir, ".cache", "forging");
}

export function announce(vault: Located, progress: Progress): void {
  writeJson(join(folderOf(vault), String(process.pid)), { ...progress, holder: newHolder() });
}

export function withdraw(vault: Located): void {
  rmSync(join(folderOf(vault), String(process.pid)), { force: true });
}

export function runningForges(vault: Located): (Progress & { pid: number })[] {
  const pids = namesAt(folderOf(vault))
    .map(Number)
    .filter((pid) => pid > 0);
  return pids.flatMap((pid) => {
    const progress = readJson<Progress & { holder: string }>(join(folderOf(vault), String(pid)));
    return progress && isAlive(String(progress.holder)) ? { ...progress, pid } : [];
  });
}
