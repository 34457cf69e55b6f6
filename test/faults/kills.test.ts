import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seeded } from "../../scripts/generate/random.ts";
import { CLI, NODE } from "../support/machine.ts";
import { checkpoint } from "../support/reused.ts";
import { IS_LONG, PATIENT, rounds, SEED } from "./harness/effort.ts";
import { outcome, wired } from "./harness/outcome.ts";
import { SCENES } from "./harness/scenes.ts";

const KILLS = rounds(10, 200);

/** Tells whether it was killed. With `afterMs` that is done from outside, and a git that it has started lives on. */
async function start(m, args, { afterMs, ...plan }) {
  const child = spawn(NODE, [CLI, ...args], { cwd: m.home, env: wired(m, plan), stdio: "ignore" });
  const timer = afterMs && setTimeout(() => child.kill("SIGKILL"), afterMs);
  const [, signal] = await once(child, "exit");
  clearTimeout(timer);
  return signal === "SIGKILL";
}

function choose(random, round, moments, wholeMs) {
  if (IS_LONG && round % 4 === 3) return { afterMs: 1 + random.below(wholeMs) };
  const inGit = round % 4 === 1;
  const { at, what, ms } = random.pick(moments.filter(({ what }) => what.startsWith("git ") === inGit));
  return { at, what, gitMs: 1 + random.below(ms) };
}

test.for(Object.entries(SCENES))("%s that is killed is finished by the next", PATIENT, async ([name, build]) => {
  const { m, args } = build();
  const [restore, random] = [checkpoint(m.home), seeded(SEED + name.length)];
  const log = join(mkdtempSync(join(tmpdir(), "moments-")), "log");
  const began = performance.now();
  restore();
  await start(m, args, { log });
  const wholeMs = performance.now() - began;
  const undisturbed = outcome(m);
  const moments = JSON.parse(readFileSync(log, "utf8")).map((moment, at) => ({ ...moment, at }));

  for (let round = 0; round < KILLS / Object.keys(SCENES).length; ) {
    const plan = choose(random, round, moments, wholeMs);
    const where = `seed ${SEED}, killed at ${JSON.stringify(plan)}`;
    restore();
    if (!(await start(m, args, plan))) continue;
    round++;
    const { status, stderr } = m.attempt(args, { env: wired(m) });
    expect.soft(status, `${where}\n${stderr}`).toBe(0);
    if (status !== 0) continue;
    expect.soft(outcome(m), where).toEqual(undisturbed);
    expect.soft(statSync(m.vault).mode & 0o777, where).toBe(0o700);
  }
});
