import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { seeded } from "../../scripts/generate/random.ts";
import { desk, HOOK, scansOf } from "../support/connected.ts";
import { addDraft, draftText } from "../support/drafts.ts";
import { NODE } from "../support/machine.ts";
import { saveReleases } from "../support/release.ts";
import { PATIENT, rounds, SEED } from "./harness/effort.ts";
import { expectSound } from "./harness/outcome.ts";

const SESSIONS = 20;

const WAYS_TO_SAVE = {
  "in-place": writeFileSync,
  renamed(path, content) {
    writeFileSync(`${path}.tmp`, content);
    renameSync(`${path}.tmp`, path);
  },
  "moved-aside"(path, content) {
    renameSync(path, `${path}~`);
    writeFileSync(path, content);
    rmSync(`${path}~`);
  },
};

async function fire(m, event) {
  const hook = spawn(NODE, [HOOK, "--host", "claude-code"], { cwd: m.project, env: m.env });
  hook.stdin.end(JSON.stringify({ cwd: m.project, ...event }));
  const [stdout, stderr, [status]] = await Promise.all([text(hook.stdout), text(hook.stderr), once(hook, "exit")]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

/** Adds a line to one draft after another, from the text that the editor holds, until `isDone`. Returns what it typed. */
async function keepEditing(m, random, isDone) {
  const typed = Object.fromEntries(Object.keys(WAYS_TO_SAVE).map((name) => [name, ""]));
  for (let save = 0; !isDone(); save++) {
    const [name, write] = random.pick(Object.entries(WAYS_TO_SAVE));
    typed[name] += `\nSaved ${save}.`;
    write(join(m.vault, `drafts/${name}.md`), draftText(name, { confidence: 60, more: typed[name] }));
    await sleep(random.below(300));
  }
  return typed;
}

const seeds = Array.from({ length: rounds(1, 5) }, (_, round) => SEED + round);

test.for(seeds)("20 sessions start and stop at once while an editor saves (seed %i)", PATIENT, async (seed) => {
  const [m, random] = [desk(), seeded(seed)];
  m.install();
  const transcripts = saveReleases(m, SESSIONS, { folder: m.project });
  for (const name of Object.keys(WAYS_TO_SAVE)) addDraft(m, name, { confidence: 60 });
  addDraft(m, "good");

  let isDone = false;
  const editing = keepEditing(m, random, () => isDone);
  const sessions = transcripts.map(async (transcript_path, index) => {
    const session = { session_id: `session-${index}`, transcript_path };
    await fire(m, { ...session, hook_event_name: "SessionStart", source: "startup" });
    await fire(m, { ...session, hook_event_name: "Stop" });
  });
  try {
    await Promise.all(sessions);
    await vi.waitFor(() => expect(scansOf(m.vault)).toEqual([]), { timeout: 300_000, interval: 200 });
  } finally {
    isDone = true;
  }
  const typed = await editing;
  await m.start();

  for (const [name, lines] of Object.entries(typed)) expect(m.git("show", `HEAD:drafts/${name}.md`)).toContain(lines);
  const decisions = m.subjects().filter((subject) => /^(promote|merge|archive):/.test(subject));
  expect(decisions.sort()).toEqual(m.list("skills").map((name) => `promote: ${name}`));
  expect(decisions).toHaveLength(2);
  expect(m.json("status").episodes).toBe(SESSIONS);
  expect(m.list("../shop/.claude/skills")).toEqual(m.list("skills"));
  const state = join(m.vault, ".git/wellworn");
  expect(readdirSync(state).filter((name) => /lock|at-work/.test(name))).toEqual([]);
  expect(m.list(".git/wellworn/scan-requests")).toEqual([]);
  // A session that finds the vault in use leaves the work to a later one.
  const log = m.has(".git/wellworn/hooks.log") ? readFileSync(join(state, "hooks.log"), "utf8") : "";
  expect(log.replace(/.*(in use by process|edit that is not committed).*\n/g, "")).toBe("");
  expectSound(m);
});
