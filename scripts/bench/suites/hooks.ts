import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HOOK_SCRIPT } from "../../../src/agents/own-command.ts";
import type { ScanRequest } from "../../../src/agents/scan-queue.ts";
import { Transcript } from "../../../src/demo/transcript.ts";
import type { Bench } from "../bench.ts";
import { ownVault } from "../ledger-vault.ts";
import { CLI, nodeAlone, race, runCli, runNode, type Timed } from "../measure.ts";

const HOOK = join(CLI, "..", HOOK_SCRIPT);
const WORKER = join(CLI, "..", "background-scan.worker.js");
/** Each promotion leaves a skill behind. The other hooks differ from Node by a few milliseconds, and need more rounds. */
const ROUNDS = { promoting: 15, idle: 41 };

/** No scan of an earlier round may take a core from this one. */
export async function scansEnded(home: string): Promise<void> {
  const running = (): string => execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" });
  while (running().includes(`background-scan.worker.js ${home}`)) await sleep(50);
}

function recovery(number: number): string {
  return `---
name: fix-lock-${number}
description: Fix lock${number}.
category: error-recovery
confidence: 90
---
## When to use
Use when a command fails with \`the lock of part ${number} is stale\`.

## Procedure
1. Run \`make generate-lock${number}\`
`;
}

/** The session is in one of the ledger's own folders. */
async function connectedHome(bench: Bench, entries: number): Promise<{ home: string; cwd: string }> {
  const home = await ownVault(bench, entries);
  const ledger = join(home, ".wellworn", "ledger");
  const entry = readdirSync(ledger, { recursive: true, encoding: "utf8" }).find((path) => path.endsWith(".md")) ?? "";
  const cwd = join(home, /^folder: "?~\/([^"\n]+)/m.exec(readFileSync(join(ledger, entry), "utf8"))?.[1] ?? "shop");
  mkdirSync(cwd, { recursive: true });
  execFileSync("git", ["init", "--quiet"], { cwd });
  for (const key of ["max_promotions", "max_skills"]) runCli(["config", `curator.${key}`, "1000"], { home });
  runCli(["install", "--yes", "--host", "claude-code"], { home });
  return { home, cwd };
}

async function hooksAt(bench: Bench, entries: number, promotionGoal?: number): Promise<void> {
  const { home, cwd } = await connectedHome(bench, entries);
  let count = 0;
  function fire(event: string, expected: RegExp, more: object = {}): void {
    const input = JSON.stringify({ hook_event_name: event, session_id: `session-${++count}`, cwd, ...more });
    const { stdout } = runNode([HOOK, "--host", "claude-code"], { home, cwd, input });
    if (!expected.test(stdout)) throw new Error(`${event} printed ${JSON.stringify(stdout)}`);
  }
  const settle = (): Promise<void> => scansEnded(home);
  async function measure(work: string, goal: number | undefined, { run, prepare }: Timed): Promise<void> {
    const rounds = prepare ? ROUNDS.promoting : ROUNDS.idle;
    const times = await race({ run, prepare: prepare ?? settle }, { ...nodeAlone(home), prepare: settle }, rounds);
    bench.report({ work: `${work}, ${entries} entries`, beside: "node -e 0", ...times, goal });
  }
  for (let round = 0; round < 3; round++) {
    fire("SessionStart", /^/);
    await settle();
  }

  let drafts = 0;
  const addDraft = (): void =>
    writeFileSync(join(home, ".wellworn", "drafts", `fix-lock-${++drafts}.md`), recovery(drafts));
  const promote = (): void => fire("SessionStart", /promoted fix-lock/);
  await measure("SessionStart that promotes", promotionGoal, {
    // A mined draft is written by a background scan.
    async prepare() {
      addDraft();
      fire("Stop", /^$/);
      await settle();
    },
    run: promote,
  });
  await measure("idle SessionStart", 1.5, { run: () => fire("SessionStart", /^(?!.*reloadSkills)/) });
  await measure("Stop", 1.5, { run: () => fire("Stop", /^$/) });
  const failure = { tool_name: "Bash", error: "Exit code 1\nerror: the lock of part 1 is stale" };
  await measure("failure hook with a known fix", 1.5, {
    run: () => fire("PostToolUseFailure", /make generate-lock1/, failure),
  });
}

type Work = (transcript: Transcript) => Transcript;

const runTests: Work = (transcript) => transcript.run("make test", "PASS");

/** The process that the Stop hook starts, after a turn in which the agent did this work. */
async function afterTurn(bench: Bench, entries: number): Promise<(work: Work) => Timed & { home: string }> {
  const { home, cwd } = await connectedHome(bench, entries);
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "session", cwd });
  for (let round = 0; round < 3; round++) {
    runNode([HOOK, "--host", "claude-code"], { home, cwd, input });
    await scansEnded(home);
  }
  const request: ScanRequest = { host: "claude-code", plugin: false, isTurn: true };
  const run = (): unknown => runNode([WORKER, join(home, ".wellworn"), JSON.stringify(request)], { home });
  const transcript = new Transcript({ folder: cwd.replace(home, "/home/dev") });
  const turn = (work: Work): string =>
    work(transcript.prompt("Try the cart once more").edit("src/cart.ts")).reply("It works.").save(home);
  turn(runTests);
  run();
  return (work) => ({ home, run, prepare: () => turn(work) });
}

/** Of the turns in real histories, 48% are of the first two kinds, and are not mined. */
async function turns(bench: Bench): Promise<void> {
  let count = 0;
  const kinds: Record<string, Work> = {
    "only repeats steps": runTests,
    "takes a step that no other session has": (transcript) => transcript.run(`make part${++count}`, "PASS"),
    "cures a failure, and is mined": (transcript) =>
      runTests(transcript.fail("make test", "error: no database").run("make database")),
  };
  const [usual, large] = [await afterTurn(bench, 10_000), bench.large ? await afterTurn(bench, 100_000) : undefined];
  for (const [kind, steps] of Object.entries(kinds)) {
    const [work, turn] = [`background scan after a turn that ${kind}`, usual(steps)];
    const times = await race(turn, nodeAlone(turn.home), 5);
    bench.report({ work: `${work}, 10000 entries`, beside: "node -e 0", ...times, goal: 10 });
    if (!large) continue;
    const grown = await race(large(steps), turn, 3);
    bench.report({ work: `${work}, 100000 entries`, beside: "itself at 10000", ...grown, goal: 1.5 });
  }
}

export default async function hooks(bench: Bench): Promise<void> {
  await turns(bench);
  await hooksAt(bench, 10_000, 20);
  if (bench.large) await hooksAt(bench, 100_000);
}
