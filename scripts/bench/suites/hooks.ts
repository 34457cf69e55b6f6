import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HOOK_SCRIPT } from "../../../src/agents/own-command.ts";
import type { Bench } from "../bench.ts";
import { ownVault } from "../ledger-vault.ts";
import { CLI, nodeAlone, race, runCli, runNode, type Timed } from "../measure.ts";

const HOOK = join(CLI, "..", HOOK_SCRIPT);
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

export default async function hooks(bench: Bench): Promise<void> {
  await hooksAt(bench, 10_000, 20);
  if (bench.large) await hooksAt(bench, 100_000);
}
