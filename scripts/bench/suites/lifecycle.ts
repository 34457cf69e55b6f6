import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Transcript } from "../../../src/demo/transcript.ts";
import type { Bench } from "../bench.ts";
import { ownVault } from "../ledger-vault.ts";
import { nodeAlone, race, runCli } from "../measure.ts";

/** A vault with skills that are as old as its ledger, so that every month has a record of them. */
async function withOldSkills(bench: Bench, entries: number): Promise<{ home: string; skills: number }> {
  const home = await ownVault(bench, entries);
  runCli(["curate"], { home });
  const files = globSync(join(home, ".wellworn", "skills", "*", "EVIDENCE.md"));
  for (const file of files)
    writeFileSync(file, readFileSync(file, "utf8").replace(/^promoted_at: .*/m, "promoted_at: 2020-01-01T00:00:00Z"));
  for (const command of ["curate", "curate", "report"]) runCli([command], { home });
  return { home, skills: files.length };
}

export default async function lifecycle(bench: Bench): Promise<void> {
  for (const entries of bench.large ? [10_000, 100_000] : [10_000]) {
    const { home, skills } = await withOldSkills(bench, entries);
    function addSession(): void {
      new Transcript({ at: new Date() }).prompt("run the tests").run("npm test").reply("Done.").save(home);
      runCli(["scan"], { home });
    }
    const cases = [
      { work: "curate, idle", command: "curate" },
      { work: "curate, after a new session", command: "curate", prepare: addSession },
      { work: "report", command: "report" },
    ];
    for (const { work, command, prepare } of cases) {
      const times = await race({ run: () => runCli([command], { home }), prepare }, nodeAlone(home), 5);
      bench.report({ work: `${work}, ${entries} entries`, beside: "node -e 0", ...times, note: `${skills} skills` });
    }
  }
}
