import { parentPort, workerData } from "node:worker_threads";
import { takeJobs } from "./jobs.ts";

for (const done of takeJobs(workerData)) parentPort?.postMessage(done);
