import type { ScanRequest } from "../agents/scan-queue.ts";
import type { Call } from "./call.ts";
import { startWorker } from "./start-worker.ts";

export function startScan({ vault, host, plugin, transcript, event }: Call): undefined {
  const request: ScanRequest = { host, plugin, transcript, isTurn: event === "stop" };
  startWorker("background-scan", [vault.dir, JSON.stringify(request)]);
}
