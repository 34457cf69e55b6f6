import type { Bench } from "./bench.ts";
import { ownVault } from "./ledger-vault.ts";
import { nodeAlone, race, runCli, type Timed } from "./measure.ts";

const [SMALL, USUAL, LARGE] = [200, 10_000, 100_000];

export interface Case extends Timed {
  /** Beside `node -e 0`, at 10,000 entries. */
  goal?: number;
  rounds?: number;
}

export interface Trial {
  /** By the name of the work. They run in this order. */
  cases: Record<string, Case>;
  close?: () => unknown;
}

/** Times each case on a small vault and on 10,000 entries beside Node alone, and on 100,000 beside itself at 10,000. */
export async function atEachSize(bench: Bench, open: (home: string) => Trial | Promise<Trial>): Promise<void> {
  const trials = new Map<number, Trial>();
  try {
    for (const entries of bench.large ? [SMALL, USUAL, LARGE] : [SMALL, USUAL]) {
      const home = await ownVault(bench, entries);
      runCli(["curate"], { home });
      const trial = await open(home);
      trials.set(entries, trial);
      for (const [name, timed] of Object.entries(trial.cases)) {
        const usual = entries === LARGE ? trials.get(USUAL)?.cases[name] : undefined;
        const times = await race(timed, usual ?? nodeAlone(home), timed.rounds ?? 5);
        const goal = usual ? 12 : entries === USUAL ? timed.goal : undefined;
        const beside = usual ? `the same at ${USUAL}` : "node -e 0";
        bench.report({ work: `${name}, ${entries} entries`, beside, ...times, goal });
      }
    }
  } finally {
    for (const { close } of trials.values()) await close?.();
  }
}
