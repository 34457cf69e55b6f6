const BAR_WIDTH = 24;
const FRAME_MS = 80;

export interface Progress {
  update: (done: number, total: number) => void;
  stop: () => void;
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0);
}

/** A bar for bytes read, on a terminal. A pipe gets nothing but the result. */
export function showProgress(label: string): Progress {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return { update() {}, stop() {} };
  let drawnAt = Number.NEGATIVE_INFINITY;
  return {
    update(done, total) {
      if (done < total && performance.now() - drawnAt < FRAME_MS) return;
      drawnAt = performance.now();
      const filled = total > 0 ? Math.min(BAR_WIDTH, Math.round((BAR_WIDTH * done) / total)) : BAR_WIDTH;
      const bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
      stderr.write(`\r\x1b[K${label} ${bar} ${megabytes(done)} of ${megabytes(total)} MB`);
    },
    stop: () => stderr.write("\r\x1b[K"),
  };
}
