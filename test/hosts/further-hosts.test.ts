// Copilot CLI, Pi and Droid: the whole loop in the real clients, and what they write, read back.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listFiles } from "../../src/vault/files.ts";
import { parseEpisode } from "../../vault-schema/ledger-entry.ts";
import { promptsOf, stepsOf, told } from "../capture/readers/sessions.ts";
import { scansEnded } from "../support/connected.ts";
import { addHandbook, TESTS, TRAP } from "../support/live-handbook.ts";
import { call, say, shell } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

const WORKFLOW = ["catalog generate-prices --round up", "catalog render --strict", "catalog verify"];
const PROMPTS = ["Refresh the price catalog", "Please refresh the price catalog", "Refresh the price catalog today"];
const THEIR_SERVERS = '{\r\n\t"mcpServers": {}\r\n}';
const THEIR_HOOKS = '{ "Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }] }';

const HOSTS = {
  copilot: {
    folder: ".copilot",
    theirs: { "mcp-config.json": THEIR_SERVERS },
    create: (path) => call("create", { path, file_text: "a" }),
    load: (skill) => call("skill", { skill }),
    search: call("wellworn-search", { query: "shop" }),
  },
  pi: {
    folder: ".pi/agent",
    theirs: { "mcp.json": THEIR_SERVERS },
    create: (path) => call("write", { path, content: "a" }),
    load: (skill) => call("read", { path: `~/.agents/skills/${skill}/SKILL.md` }),
    search: call("codemode", { code: 'await tools.mcp__wellworn__search({ query: "shop" })' }),
  },
  droid: {
    folder: ".factory",
    // Droid runs these in place of the settings' hooks for the same event.
    theirs: { "mcp.json": THEIR_SERVERS, "hooks.json": THEIR_HOOKS },
    create: (file_path) => call("Create", { file_path, content: "a" }),
    load: (skill) => call("Skill", { skill }),
    search: call("wellworn___search", { query: "shop" }),
  },
};

async function session(station, host, prompt, steps = [], options = {}) {
  const { requests } = await station.ask(host, prompt, steps, options);
  await scansEnded(station.vault);
  return requests;
}

function entriesOf(station) {
  const paths = station.git("ls-files", "ledger/*/2*/*").split("\n");
  return paths.map((path) => parseEpisode(path, station.read(path))).sort((a, b) => (a.started < b.started ? -1 : 1));
}

test.each(Object.keys(HOSTS))(
  "in %s, sessions are captured, the next gets the skill and the handbook, and uninstall restores its files",
  async (host) => {
    const station = await workstation();
    const folder = join(station.home, HOSTS[host].folder);
    for (const [name, text] of Object.entries(HOSTS[host].theirs)) station.write(join(folder, name), text);
    const contents = (names) => names.map((name) => readFileSync(join(folder, name), "latin1"));
    const names = listFiles(folder, "");
    const before = contents(names);
    station.run("install", "--yes", "--host", host);
    const added = listFiles(folder, "").filter((name) => !names.includes(name));

    station.addProgram("catalog", 'echo "$1 ok"');
    for (const [index, prompt] of PROMPTS.entries()) {
      await session(station, host, prompt, [...WORKFLOW.map(shell), say("That is done.")]);
      expect(entriesOf(station)).toHaveLength(index + 1);
    }
    addHandbook(station, { commands: [TESTS], traps: [TRAP] });
    station.addProgram("make", 'echo "error: sprite sheet is missing" >&2; exit 2');
    let requests = await session(station, host, "Hello", ["make assets", "make assets"].map(shell));
    expect(requests[0].text.split(TESTS)).toHaveLength(2);
    const fixes = requests.map(({ text }) => text.split("Wellworn knows this error").length - 1);
    expect(fixes).toEqual(host === "droid" ? [0, 0, 0] : [0, 1, 1]);
    const [skill] = station.list("skills").filter((name) => name !== "shop-handbook");
    expect(station.read(`skills/${skill}/SKILL.md`)).toContain(WORKFLOW[1]);
    // These two list their skills before SessionStart has run.
    if (host !== "pi") requests = await session(station, host, "Hello again");
    expect(requests[0].text).toContain(skill);
    expect(station.projectGit("status", "--porcelain")).toBe("");
    expect(station.has(".git/wellworn/hooks.log")).toBe(false);

    station.run("uninstall", "--yes");
    expect(contents(names)).toEqual(before);
    expect(listFiles(folder, "").filter((name) => added.includes(name))).toEqual([]);
  },
  400_000,
);

test.each(Object.keys(HOSTS))(
  "in %s, a failure, an edit, a skill and our server are read back, and the gate refuses a figure without a source",
  async (host) => {
    const station = await workstation();
    const { create, load, search } = HOSTS[host];
    station.run("config", "guards.claims", "true");
    station.run("install", "--yes", "--host", host);
    station.addProgram("pytest", 'echo "412 passed, and then"; echo "error: no compiler" >&2; exit 3');
    const commit = (count) => `git commit --allow-empty -m "Fix the cart" -m "All ${count} tests pass."`;
    const steps = [create(join(station.project, "a.txt")), shell("pytest"), shell(commit(387)), shell(commit(412))];
    await session(station, host, "Fix the cart", [
      ...steps,
      load("wellworn-review"),
      search,
      say("Fixed 999 tests."),
      say("Fixed."),
    ]);
    const entries = entriesOf(station);
    expect(entries).toMatchObject([{ host, folder: "~/shop", answer: "Fixed." }]);
    expect(promptsOf(entries)).toEqual(["Fix the cart"]);
    expect(told(entries)).toEqual([
      "write a.txt: ok",
      "shell pytest: failed",
      `shell ${commit(387)}: refused`,
      `shell ${commit(412)}: ok`,
      "skill wellworn-review: ok",
      "mcp wellworn/search: ok",
    ]);
    expect(stepsOf(entries)[1].errors).toEqual(["error: no compiler"]);
    expect(station.json("scan").skipped).toEqual({});
  },
  200_000,
);

test("in copilot, which also runs a project's hooks for Claude Code, the handbook is told once, to a subagent too", async () => {
  const station = await workstation();
  station.write(join(station.home, ".copilot/config.json"), JSON.stringify({ trustedFolders: [station.project] }));
  await station.wellworn(["install", "--yes", "--project", "--host", "claude-code,copilot"]);
  addHandbook(station, { commands: [TESTS] });
  const task = { agent_type: "general-purpose", name: "count", description: "Count", prompt: "Count the shelves" };
  const steps = [call("task", { ...task, mode: "sync" }), shell("git gc"), say("Counted."), say("Done.")];
  const requests = await session(station, "copilot", "Have the stock looked at", steps);
  expect(requests.map(({ text }) => text.split(TESTS).length - 1)).toEqual([1, 1, 1, 1]);
  expect(requests[0].tools).toContain("wellworn-search");
  expect(told(entriesOf(station).filter(({ subagent }) => subagent))).toEqual(["shell git gc: ok"]);
}, 200_000);
