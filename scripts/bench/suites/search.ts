import type { Bench } from "../bench.ts";
import { ledgerVault } from "../ledger-vault.ts";
import { nodeAlone, race, runCli, type Timed } from "../measure.ts";

/** A word in most entries, a rare command, words that no entry has together, and a time. */
const QUERIES = ["the", "git tag", "release zzzz rename", "pull request in the past 2 months"];

function searching(home: string, query: string): Timed {
  const run = (): string => runCli(["search", query], { home });
  run();
  return { run };
}

export default async function search(bench: Bench): Promise<void> {
  const home = await ledgerVault(bench, 10_000);
  for (const query of QUERIES) {
    const times = await race(searching(home, query), nodeAlone(home), 9);
    bench.report({ work: `search "${query}", 10000 entries`, beside: "node -e 0", ...times, goal: 6 });
  }
  if (!bench.large) return;
  const times = await race(searching(await ledgerVault(bench, 100_000), "git tag"), searching(home, "git tag"), 5);
  bench.report({ work: 'search "git tag", 100000 entries', beside: "the same at 10000", ...times, goal: 12 });
}
