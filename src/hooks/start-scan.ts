import { join } from "node:path";
import type { ScanRequest } from "../agents/scan-queue.ts";
import type { Call } from "./call.ts";

/** The scan outlives the hook and the host, and holds neither their pipes nor the project's folder. */
export function startScan({ vault, host, plugin, transcript }: Call): undefined {
  const request: ScanRequest = { host, plugin, transcript };
  const args = [join(import.meta.dirname, "background-scan.worker.js"), vault.dir, JSON.stringify(request)];
  // Loaded here, since the hooks that start no scan would pay for it too.
  const { spawn } = process.getBuiltinModule("node:child_process");
  spawn(process.execPath, args, {
    cwd: import.meta.dirname,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  }).unref();
}
