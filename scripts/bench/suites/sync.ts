import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Transcript } from "../../../src/demo/transcript.ts";
import type { Bench } from "../bench.ts";
import { ledgerVault } from "../ledger-vault.ts";
import { race, runCli, type Timed } from "../measure.ts";

function git(home: string, ...args: string[]): void {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  execFileSync("git", [...identity, ...args], {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home },
    stdio: "pipe",
  });
}

function addSession(home: string): void {
  new Transcript({ at: new Date() }).prompt("run the tests").run("npm test").reply("Done.").save(home);
  runCli(["scan"], { home });
}

/** The remote is a folder, so the figures hold no network. */
async function measure(bench: Bench, entries: number): Promise<void> {
  const [first, plain] = [bench.scratch(), bench.scratch()];
  cpSync(await ledgerVault(bench, entries), first, { recursive: true });
  runCli(["curate"], { home: first });
  let [remote, second] = ["", ""];
  const sync = (home: string): string => runCli(["sync", `file://${remote}`, "--yes"], { home });
  function newRemote(): void {
    remote = bench.scratch();
    git(remote, "init", "--bare", "--initial-branch=main");
  }
  async function compare(work: string, timed: Timed, beside: string, floor: Timed, rounds: number): Promise<void> {
    bench.report({ work: `sync, ${work}, ${entries} entries`, beside, ...(await race(timed, floor, rounds)) });
  }

  const push = { prepare: newRemote, run: () => git(join(first, ".wellworn"), "push", `file://${remote}`, "main") };
  await compare("first push", { prepare: newRemote, run: () => sync(first) }, "git push", push, 3);

  function syncNewMachine(): void {
    second = bench.scratch();
    sync(second);
  }
  // Most of either is mining the ledger into an empty cache.
  function cloneAndScan(): void {
    const home = bench.scratch();
    git(home, "clone", `file://${remote}`, ".wellworn");
    runCli(["scan"], { home });
  }
  await compare("new machine", { run: syncNewMachine }, "git clone, scan", { run: cloneAndScan }, 1);
  const idleScan = { run: () => runCli(["scan"], { home: second }) };
  await compare("nothing new", { run: () => sync(second) }, "scan, idle", idleScan, 5);

  git(plain, "clone", `file://${remote}`, ".");
  function workOnBoth(): void {
    for (const home of [first, second]) addSession(home);
    sync(first);
  }
  function pullAndPush(): void {
    git(plain, "pull", "--no-rebase", "--no-edit");
    git(plain, "push");
  }
  const pull = { prepare: () => git(plain, "commit", "--allow-empty", "--message=edit: nothing"), run: pullAndPush };
  await compare(
    "a new session on each side",
    { prepare: workOnBoth, run: () => sync(second) },
    "git pull, git push",
    pull,
    5,
  );
}

export default async function sync(bench: Bench): Promise<void> {
  for (const entries of bench.large ? [10_000, 100_000] : [10_000]) await measure(bench, entries);
}
