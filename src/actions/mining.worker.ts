import { parentPort, workerData } from "node:worker_threads";
import { mineProject } from "../mining/index.ts";
import type { MiningJob } from "./mining-ahead.ts";

parentPort?.postMessage((workerData as MiningJob[]).map(({ entries, known }) => mineProject(entries, known)));
