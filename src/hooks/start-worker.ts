import { join } from "node:path";

/** It outlives the hook and the host, and holds neither their pipes nor the project's folder. */
export function startWorker(name: "background-scan" | "session-review", args: string[]): void {
  // Loaded here, since the hooks that start none would pay for it too.
  const { spawn } = process.getBuiltinModule("node:child_process");
  spawn(process.execPath, [join(import.meta.dirname, `${name}.worker.js`), ...args], {
    cwd: import.meta.dirname,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  }).unref();
}
