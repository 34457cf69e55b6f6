// What is to be said once, or once in a while, however many hooks ask at the same moment.
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../vault-schema/time.ts";
import { errorCode, listFiles, readText, writeAtomic } from "../vault/files.ts";
import { hasState, type Located, statePath } from "../vault/machine-state.ts";
import { fileKey } from "../vault/stamp.ts";

const KEPT_DAYS = 60;
export const WAITING_CLAIM = "waiting drafts";

function claimPath(vault: Located, key: string): string {
  return statePath(vault, "claims", fileKey(key));
}

function create(path: string, until: number): boolean {
  try {
    writeFileSync(path, String(until), { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** True for the first to ask, and again for the first after `forMs`. */
export function claim(vault: Located, key: string, forMs = KEPT_DAYS * DAY): boolean {
  if (!hasState(vault)) return true;
  const [path, until] = [claimPath(vault, key), Date.now() + forMs];
  try {
    // Most are held, and a write that fails costs more than this.
    if (existsSync(path) && isClaimed(vault, key)) return false;
    mkdirSync(statePath(vault, "claims"), { recursive: true });
    if (create(path, until)) return true;
    // An empty file is being written this moment.
    const held = readFileSync(path, "utf8");
    if (held === "" || Date.now() < Number(held) || !create(`${path}-after-${fileKey(held)}`, 0)) return false;
    writeAtomic(path, String(until));
    return true;
  } catch {
    // Where nothing can be noted, saying it twice is better than never.
    return true;
  }
}

export function isClaimed(vault: Located, key: string): boolean {
  return Date.now() < Number(readText(claimPath(vault, key)));
}

/** Counts one more, and tells how many there are. The count is a file's length, so hooks that run at once all add to it. */
export function tally(vault: Located, key: string): number {
  const path = claimPath(vault, `tally ${key}`);
  mkdirSync(statePath(vault, "claims"), { recursive: true });
  appendFileSync(path, ".");
  return statSync(path).size;
}

/** Nobody gets the claim before this time. */
export function postpone(vault: Located, key: string, until: number): void {
  writeAtomic(claimPath(vault, key), String(until));
}

export function dropOldClaims(vault: Located): void {
  const folder = statePath(vault, "claims");
  for (const path of listFiles(folder, "").map((name) => join(folder, name))) {
    const isOld = Date.now() - statSync(path).mtimeMs > KEPT_DAYS * DAY;
    if (isOld && !(Number(readFileSync(path, "utf8")) > Date.now())) rmSync(path, { force: true });
  }
}
