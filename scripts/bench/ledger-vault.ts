import { cpSync } from "node:fs";
import { join } from "node:path";
import { generateHistory } from "../generate/history.ts";
import { generateLedger, saveLedger } from "../generate/ledger.ts";
import type { Bench } from "./bench.ts";
import { runCli } from "./measure.ts";

/** A home whose vault has been scanned and holds about this many entries, from two years. Made once per run. */
export function ledgerVault(bench: Bench, entries: number): Promise<string> {
  return bench.once(`ledger of ${entries}`, async () => {
    const home = bench.scratch();
    const shape = { seed: bench.seed, projects: Math.ceil(Math.sqrt(entries) / 8), days: 730 };
    await saveLedger(join(home, ".wellworn"), generateLedger({ ...shape, entries }));
    generateHistory(home, { ...shape, bytes: 1 });
    runCli(["scan"], { home });
    return home;
  });
}

/** A copy of that home, for a suite that changes the vault. */
export async function ownVault(bench: Bench, entries: number): Promise<string> {
  const home = bench.scratch();
  cpSync(await ledgerVault(bench, entries), home, { recursive: true, preserveTimestamps: true });
  return home;
}
