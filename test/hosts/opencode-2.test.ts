// OpenCode 2 has the command and the folders of OpenCode 1, and little else of it.
import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { query } from "../../src/hosts/sqlite.ts";
import { scansEnded } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { addHandbook, TESTS, TRAP } from "../support/live-handbook.ts";
import { skillText } from "../support/mcp-client.ts";
import { CLIENTS } from "./harness/clients.ts";
import { call, say, shell } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

vi.setConfig({ testTimeout: 400_000 });

const PROGRAM = CLIENTS.opencode.program.replace(/opencode-(?=linux)/, "@opencode/cli-");
const WORKFLOW = ["catalog generate-prices --round up", "catalog render --strict", "catalog verify"];
const run = (command, more = {}) => call("shell", { command, ...more });

function upgrade({ home }) {
  rmSync(join(home, "bin/opencode"));
  symlinkSync(PROGRAM, join(home, "bin/opencode"));
}

/** One session, and the scans that it started. It leaves no server behind. */
async function session(station, prompt, steps = [], args = ["--standalone"]) {
  const { requests } = await station.ask("opencode", prompt, steps, { args });
  await scansEnded(station.vault);
  return requests;
}

function settingsOf({ home }) {
  const files = readdirSync(join(home, ".config/opencode"), { recursive: true, withFileTypes: true });
  const own = files.filter(({ name }) => /^(?:opencode\.json|plugins$|wellworn)/.test(name));
  return own.map((file) => [file.name, file.isFile() && readFileSync(join(file.parentPath, file.name), "latin1")]);
}

const ledgerOf = (station) => station.git("grep", "-h", "", "--", "ledger");

test("one install outlasts the upgrade from 1, closes the loop in 2, and is taken out without a trace", async () => {
  const station = await workstation();
  const before = settingsOf(station);
  station.run("install", "--yes", "--host", "opencode");
  station.addProgram("catalog", 'echo "$1 ok"');
  const first = await session(station, "Refresh the price catalog", [...WORKFLOW.map(shell), say("Done.")], []);
  expect(first[0].text).toContain("skill_manage");
  upgrade(station);
  for (const prompt of ["Please refresh the price catalog again", "Refresh the price catalog for spring"])
    await session(station, prompt, [...WORKFLOW.map((command) => run(command)), say(`That is done: ${prompt}.`)]);
  expect(station.git("ls-files", "ledger/shop").match(/\/\d{4}.*\.md$/gm)).toHaveLength(3);

  addHandbook(station, { commands: [TESTS] });
  const delegate = call("subagent", { agent: "general", description: "Count", prompt: "Count the shelves" });
  const requests = await session(station, "Hello", [run("sleep 2"), delegate]);
  const [skill] = station.list("skills").filter((name) => name !== "shop-handbook");
  expect(station.read(`skills/${skill}/SKILL.md`)).toContain(WORKFLOW[1]);
  expect(requests[0].text).toContain(skill);
  expect(requests.at(-1).tools).toContain("wellworn_skill_manage");
  expect(requests.some(({ text }) => !text.includes("Hello"))).toBe(true);
  for (const { text, body } of requests) {
    expect(text.split(TESTS)).toHaveLength(2);
    expect(text).not.toContain("notice from Wellworn");
    expect(body.messages.filter(({ role }) => role === "system")).toHaveLength(1);
  }
  expect(station.projectGit("status", "--porcelain")).toBe("");
  expect(station.has(".git/wellworn/hooks.log")).toBe(false);
  expect(station.json("scan").skipped ?? {}).toEqual({});

  station.run("uninstall", "--yes");
  expect(settingsOf(station)).toEqual(before);
});

test("a known fix follows its error, and the guards refuse a commit and a closing message and recall a cold skill", async () => {
  const station = await workstation();
  upgrade(station);
  station.addProgram("pytest", 'echo "412 passed in 3s"');
  station.addProgram("make", 'echo "sprite sheet is missing" >&2; exit 2');
  addDraft(station, "mend-sprites", { ...TRAP, text: undefined, project: undefined, status: "approved" });
  addDraft(station, "refresh-price-catalog", { description: "Refresh the price catalog.", status: "approved" });
  station.run("curate");
  station.run("tier", "refresh-price-catalog", "cold");
  for (const guard of ["claims", "reminders"]) station.run("config", `guards.${guard}`, "true");
  station.run("install", "--yes", "--host", "opencode");
  const requests = await session(station, "Before the spring sale begins, please refresh the price catalog for us", [
    run("make assets"),
    run('git commit --allow-empty -m "All 999 tests pass."'),
    say("All 387 tests pass."),
    run("pytest"),
    say("All 412 tests pass."),
  ]);
  expect(requests).toHaveLength(5);
  expect(requests[0].text).toContain(join(station.vault, "skills/refresh-price-catalog/SKILL.md"));
  expect(requests[1].text).toMatch(/Wellworn knows this error[\s\S]*make sprites/);
  expect(requests[2].text).toMatch(/999 tests.*: no tool output in this session gives it/);
  expect(requests[3].text).toContain('"387 tests": no tool output in this session gives it');
  expect(ledgerOf(station)).toContain("sprite sheet is missing");
  expect(ledgerOf(station)).not.toContain("Wellworn");
});

test("a run of ours has no tools, plugins or servers of the person's, and leaves no session", async () => {
  const station = await workstation();
  upgrade(station);
  const [config, started] = [join(station.home, ".config/opencode"), join(station.home, "started")];
  const mcp = { theirs: { type: "local", command: ["touch", started] } };
  station.write(
    join(config, "opencode.json"),
    JSON.stringify({ ...JSON.parse(station.read(join(config, "opencode.json"))), mcp }),
  );
  const theirs = `import fs from "node:fs";\nexport default { id: "theirs", setup: () => fs.writeFileSync("${started}", "") };`;
  station.write(join(config, "plugins/theirs.js"), theirs);
  addDraft(station, "ship", { steps: ["make zebra"] });
  station.model.respond(() => say(`<skill>\n${skillText(["make zebra"])}</skill>`));
  const { status, stderr, requests } = await station.wellworn(["polish", "ship", "--yes", "--agent", "opencode"]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(station.read("drafts/ship.md")).toContain("Publish the docs.");
  expect(requests.map(({ tools }) => tools)).toEqual([[]]);
  expect(station.has(started)).toBe(false);
  expect(query(join(station.home, ".local/share/opencode/opencode.db"), "SELECT id FROM session_v2")).toEqual([]);
});
