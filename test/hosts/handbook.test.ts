// What the real clients send their model of a project's handbook.
import { expect, test } from "vitest";
import { scansEnded } from "../support/connected.ts";
import { addHandbook, TESTS } from "../support/live-handbook.ts";
import { CLIENTS } from "./harness/clients.ts";
import { call, say, shell } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

const TASK = "Count the shelves";
const DELEGATE = {
  "claude-code": call("Agent", { description: "Count", prompt: TASK, subagent_type: "general-purpose" }),
  codex: { ...call("spawn_agent", { message: TASK }), namespace: "multi_agent_v1" },
  opencode: call("task", { description: "Count", prompt: TASK, subagent_type: "general" }),
};

async function session(station, host, prompt, steps = [], options = {}) {
  const { requests } = await station.ask(host, prompt, steps, options);
  await scansEnded(station.vault);
  return requests;
}

async function connected(host) {
  const station = await workstation();
  station.run("install", "--yes", "--host", host);
  return station;
}

test.each(Object.keys(CLIENTS))(
  "in %s, the first request holds the handbook once, and a trap that struck in two sessions behind a pipe is in the third",
  async (host) => {
    const station = await connected(host);
    addHandbook(station, { commands: [TESTS] });
    station.addProgram(
      "catalog",
      'case "$*" in *--tenant*) echo built;; *) echo "error: no tenant is selected" >&2; exit 1;; esac',
    );
    const steps = [
      shell("catalog build 2>&1 | tail -5"),
      shell("catalog build --tenant main 2>&1 | tail -5"),
      say("Built."),
    ];
    for (const prompt of ["Build the shop", "See if it still compiles"]) {
      const [{ text }] = await session(station, host, prompt, steps);
      // Gemini CLI escapes the angle brackets in whatever a hook tells it.
      expect(text.split(host === "gemini" ? TESTS.replace("<path>", "&lt;path&gt;") : TESTS)).toHaveLength(2);
      expect(text).not.toContain("--tenant");
    }
    const [third] = await session(station, host, "Hello");
    expect(third.text).toMatch(/^- .*no tenant is selected.*--tenant main/m);
    expect(station.has(".git/wellworn/hooks.log")).toBe(false);
  },
  300_000,
);

test.each(Object.keys(DELEGATE))(
  "in %s, a subagent gets the handbook too",
  async (host) => {
    const station = await connected(host);
    addHandbook(station, { commands: [TESTS] });
    // Codex does not wait for its subagent.
    const steps = [DELEGATE[host], ...(host === "codex" ? [shell("sleep 2"), shell("sleep 2")] : [])];
    const requests = await session(station, host, "Have the stock looked at", steps);
    const own = requests.find(({ text }) => text.includes(TASK) && !text.includes("Have the stock looked at"));
    expect(own.text.split(TESTS)).toHaveLength(2);
  },
  300_000,
);

test("in claude-code, the handbook outlasts a compaction, and is not told beside a file that says it", async () => {
  const station = await connected("claude-code");
  addHandbook(station, { commands: [TESTS] });
  await session(station, "claude-code", "Hello");
  await session(station, "claude-code", "/compact", [], { args: ["--continue"] });
  expect((await session(station, "claude-code", "Go on", [], { args: ["--continue"] }))[0].text).toContain(TESTS);
  await station.wellworn(["handbook", "--write", "--yes"]);
  const [{ text }] = await session(station, "claude-code", "Hello again");
  expect([text.split(TESTS).length, text.includes("kept by Wellworn")]).toEqual([2, false]);
}, 300_000);
