import type { Worker } from "node:worker_threads";

export interface Errand {
  /** The URL of a module whose default export is called with `input`. */
  module: string;
  input: unknown;
}

/** A thread that has done its reading. It has the shell parser compiled, which a new one would first have to do. */
export interface SpareThread {
  /** Once only. Nothing if the thread fails. */
  run<T>(errand: Errand): Promise<T | undefined>;
  stop(): void;
}

export function spareThread(worker: Worker): SpareThread {
  const answer = new Promise<unknown>((resolve) => {
    worker.removeAllListeners("message");
    worker.on("message", resolve).on("exit", () => resolve(undefined));
  });
  return {
    run<T>(errand: Errand) {
      worker.postMessage(errand);
      return answer as Promise<T | undefined>;
    },
    stop: () => void worker.terminate(),
  };
}
