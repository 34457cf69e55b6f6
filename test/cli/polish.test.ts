import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { addDraft, curated } from "../support/drafts.ts";
import { answering, fakeAgent, withoutAgents } from "../support/fake-agent.ts";
import { CLI, machine, NODE } from "../support/machine.ts";
import { skillText } from "../support/mcp-client.ts";
import { minedMachine } from "../support/mined.ts";
import { reused } from "../support/reused.ts";

const tagged = (text) => `Here it is.\n<skill>\n${text}</skill>\n`;

const withDraft = reused((options = {}) => {
  const box = machine();
  addDraft(box, "ship", options);
  box.run("curate", "--pause");
  return box;
});

function expectRefusal(box, args, cause) {
  const text = box.read("drafts/ship.md");
  const { status, stderr } = box.attempt(["polish", "ship", ...args]);
  expect(status).not.toBe(0);
  expect(stderr).toMatch(/^wellworn: .*\n$/);
  expect(stderr).toMatch(cause);
  expect(box.read("drafts/ship.md")).toBe(text);
}

/** A killed process that nobody has reaped yet is no longer running. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !(existsSync(`/proc/${pid}/stat`) && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch {
    return false;
  }
}

const START_CHILD = `const child = spawn(process.execPath, ["-e", "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"], { stdio: "inherit" });
  fs.writeFileSync(process.env.HOME + "/pids", JSON.stringify([process.pid, child.pid]));`;

async function expectNoProcessLeft(box) {
  const pids = JSON.parse(box.read(join(box.home, "pids")));
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 10_000);
}

test("polish shows what it sends, takes a command from the evidence, and leaves the draft waiting", () => {
  const box = minedMachine();
  const evidence = /## Evidence[\s\S]*/.exec(box.read(box.path))[0];
  const steps = ["pnpm run audit:prices", "./scripts/stamp.sh --label <label>"];
  const call = answering(box, tagged(skillText(steps, "name: other\nstatus: approved\nconfidence: 100\n")));
  const printed = box.run("polish", box.name, "--yes", "--model", "small");
  expect(printed).toContain(call().prompt.replace(/^/gm, "│ "));
  expect(printed).toContain("+ 1. Run `pnpm run audit:prices`");
  expect(call().args).toContain("--model=small");
  expect(existsSync(call().cwd)).toBe(false);
  expect(box.read(box.path)).toContain(evidence);
  expect(box.read(box.path)).not.toMatch(/name: other|approved|confidence: 100/);
  expect(curated(box)).toEqual({ [box.name]: "hold" });
});

test("a new command is refused, unless the person's note gives it", () => {
  const box = withDraft({ status: "approved" });
  answering(box, tagged(skillText(["make ship", "make notify"])));
  expectRefusal(box, ["--yes"], /neither.*make notify/);
  box.run("polish", "ship", "--yes", "--note", "afterwards run make notify");
  expect(box.read("drafts/ship.md")).toMatch(/status: draft[\s\S]*make notify/);
});

test("a person's address is not sent, and is still in the draft afterwards", () => {
  const box = withDraft({ steps: ["ssh db.corp.internal uptime"] });
  const call = fakeAgent(box, 'answer(/<draft>\\n([^]*)<.draft>/.exec(prompt)[1].replace("1. Run", "1. Check it:"))');
  box.run("polish", "ship", "--yes");
  expect(call().prompt).not.toContain("corp.internal");
  expect(box.read("drafts/ship.md")).toContain("1. Check it: `ssh db.corp.internal uptime`");
});

test("polishing a live skill drafts a revision of it", () => {
  const box = withDraft();
  box.run("promote", "ship");
  const live = box.read("skills/ship/SKILL.md");
  answering(box, `\`\`\`markdown\n${skillText(["make ship"])}\`\`\``);
  expect(box.json("polish", "ship", "--yes")).toMatchObject({ kind: "draft", changed: true });
  expect(box.read("drafts/ship.md")).toContain("revises: ship");
  expect(box.read("skills/ship/SKILL.md")).toBe(live);
});

test("nothing is sent in a dry run, or with no terminal and no --yes", () => {
  const box = withDraft();
  const call = answering(box, "");
  expect(box.run("polish", "ship", "--dry-run")).toContain("make ship");
  expectRefusal(box, [], "--yes");
  expect(box.attempt(["polish", "shp", "--yes"]).stderr).toContain("did you mean ship");
  expect(call()).toBeUndefined();
});

test("a missing or logged-out agent, or a garbled reply, leaves the draft as it was", () => {
  const box = withDraft();
  withoutAgents(box);
  expectRefusal(box, ["--yes"], "no `claude` or `codex`");
  expectRefusal(box, ["--yes", "--agent", "cursor"], "is no agent");
  const agents = [
    ['fail("Not logged in"); process.exitCode = 1', "claude auth login"],
    ['console.error("out of memory"); process.exitCode = 3', "out of memory"],
    ['console.log("<html>")', "no answer"],
    ['answer("I cannot help with that.")', "not a skill file"],
    [`answer(${JSON.stringify(`<skill>\n${skillText(["make ship"])}`)})`, "not a skill file"],
    [`answer(${JSON.stringify(tagged("---\ndescription: x\n---\nDone.\n"))})`, "none of the draft's steps"],
    [`answer(${JSON.stringify(tagged(`${skillText(["make ship"])}\nSee @~/notes.txt\n`))})`, "pulls in a file"],
  ];
  for (const [body, cause] of agents) {
    fakeAgent(box, body);
    expectRefusal(box, ["--yes"], cause);
  }
});

test("an edit made while the agent works wins", () => {
  const box = withDraft();
  const file = JSON.stringify(join(box.vault, "drafts/ship.md"));
  fakeAgent(box, `fs.appendFileSync(${file}, "\\nMine.\\n"); answer(${JSON.stringify(skillText(["make ship"]))})`);
  expect(box.attempt(["polish", "ship", "--yes"]).stderr).toContain("changed while");
  expect(box.read("drafts/ship.md")).toMatch(/# Title[\s\S]*Mine/);
});

test("an agent that hangs is stopped at the time limit with all that it started", async () => {
  const box = withDraft();
  box.run("config", "agent.timeout_seconds", "3");
  fakeAgent(box, `process.on("SIGTERM", () => {}); ${START_CHILD}`);
  expectRefusal(box, ["--yes"], "no answer in 3 s");
  await expectNoProcessLeft(box);
});

test("what an agent leaves running ends with it", async () => {
  const box = withDraft();
  fakeAgent(box, `${START_CHILD} child.unref(); answer(${JSON.stringify(skillText(["make ship"]))})`);
  expect(box.run("polish", "ship", "--yes")).toContain("Polished");
  await expectNoProcessLeft(box);
});

test("Ctrl-C ends the agent and removes its folder", async () => {
  const box = withDraft();
  const call = fakeAgent(box, START_CHILD);
  const cli = spawn(NODE, [CLI, "polish", "ship", "--yes"], { env: box.env, stdio: "ignore" });
  await vi.waitFor(() => JSON.parse(box.read(join(box.home, "pids"))), 60_000);
  cli.kill("SIGINT");
  expect((await once(cli, "exit"))[0]).toBe(1);
  await expectNoProcessLeft(box);
  expect(existsSync(call().cwd)).toBe(false);
});
