import { parentPort, workerData } from "node:worker_threads";
import { takeJobs } from "./jobs.ts";
import type { Errand } from "./spare-thread.ts";

for (const done of takeJobs(workerData)) parentPort?.postMessage(done);

parentPort?.once("message", async ({ module, input }: Errand) => {
  parentPort?.postMessage((await import(module)).default(input));
});
