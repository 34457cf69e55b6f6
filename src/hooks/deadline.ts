import { Worker } from "node:worker_threads";

const WATCHDOG = `const { ms, log } = require("node:worker_threads").workerData;
setTimeout(() => {
  try {
    require("node:fs").appendFileSync(log, new Date().toISOString().slice(0, 19) + "Z scan: stopped at its deadline\\n");
  } finally {
    process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
  }
}, ms);`;

/** Ends this detached process and all that it started. A timer on the main thread would not fire while git hangs. */
export function setDeadline(ms: number, log: string): void {
  new Worker(WATCHDOG, { eval: true, workerData: { ms, log }, execArgv: [] }).unref();
}
