// A lock's holder is named so that any other process can tell whether it still runs.
import { readFileSync, readlinkSync } from "node:fs";
import { uptime } from "node:os";
import { errorCode } from "./files.ts";

/** No work under the lock takes this long, so an older holder is another process that was given its id. */
const LONGEST_HOLD_SECONDS = 2 * 60 * 60;
/** A process in a sandbox or container cannot be seen from outside it, so it is given this long. */
const LONGEST_UNSEEN_SECONDS = 10 * 60;

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Empty on a system without `/proc`. */
function fromProc(read: () => string | undefined): string {
  try {
    return read() ?? "";
  } catch {
    return "";
  }
}

/** When the process began. A zombie counts as dead, since the first process of a container may never reap it. */
function startOf(pid: number): string {
  return fromProc(() => {
    const fields = readFileSync(`/proc/${pid}/stat`, "latin1").split(") ").at(-1)?.split(" ") ?? [];
    return fields[0] === "Z" ? "dead" : fields[19];
  });
}

function ownNamespace(): string {
  return fromProc(() => readlinkSync("/proc/self/ns/pid").replace(/\D/g, ""));
}

export function newHolder(): string {
  const unique = Math.random().toString(36).slice(2);
  return [process.pid, Math.floor(uptime()), unique, startOf(process.pid), ownNamespace()].join("-");
}

/** Ages are in seconds since boot, which a change of the clock does not move. */
export function isAlive(holder: string): boolean {
  const [id, since, , start, namespace] = holder.split("-");
  const [pid, age] = [Number(id), uptime() - Number(since)];
  if (!(pid > 0 && age >= 0)) return false;
  if (namespace && namespace !== ownNamespace()) return age < LONGEST_UNSEEN_SECONDS;
  const found = start && startOf(pid);
  return found ? found === start : age < LONGEST_HOLD_SECONDS && isRunning(pid);
}
