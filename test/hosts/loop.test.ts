// The whole loop, in the real clients: work, a ledger, a draft, a skill, and a model that is told of it.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scansEnded } from "../support/connected.ts";
import { CLI } from "../support/machine.ts";
import { CLIENTS } from "./harness/clients.ts";
import { say, shell } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

const WORKFLOW = ["catalog generate-prices --round up", "catalog render --strict", "catalog verify"];
const PROMPTS = [
  "Refresh the price catalog",
  "Please refresh the price catalog again",
  "Refresh the price catalog for spring",
];
const RULE = "Use pnpm, not npm.";

/** One session, and the scans that it started. */
async function session(station, host, prompt, commands = []) {
  const result = await station.ask(host, prompt, [...commands.map(shell), say(`That is done: ${prompt}.`)]);
  await scansEnded(station.vault);
  return result;
}

async function teachWorkflow(station, host) {
  station.addProgram("catalog", 'echo "$1 ok"');
  for (const prompt of PROMPTS) {
    expect(station.list("skills")).toEqual([]);
    await session(station, host, prompt, WORKFLOW);
  }
}

function addRule(station) {
  const frontMatter = "name: use-pnpm\ndescription: Packages.\ncategory: domain-pattern\nstatus: approved";
  station.write("drafts/use-pnpm.md", `---\n${frontMatter}\n---\n## Procedure\n${RULE}\n`);
}

function copyPackage(station, parts) {
  const folder = join(station.home, "the package");
  for (const part of parts) cpSync(join(CLI, "../..", part), join(folder, part), { recursive: true });
  return folder;
}

test.each(Object.keys(CLIENTS))(
  "in %s, three sessions of a workflow become a skill that the model is offered",
  async (host) => {
    const station = await workstation();
    station.run("install", "--yes", "--host", host);
    await teachWorkflow(station, host);
    addRule(station);
    let { requests } = await session(station, host, "Hello");
    expect(requests[0].text).toContain(RULE);
    // Strict model servers refuse a second system message.
    if (host === "opencode") {
      for (const { body } of requests) expect(body.messages.filter(({ role }) => role === "system")).toHaveLength(1);
    }
    const [skill] = station.list("skills").filter((name) => name !== "use-pnpm");
    expect(station.read(`skills/${skill}/SKILL.md`)).toContain(WORKFLOW[1]);
    // These two list their skills before SessionStart has run.
    if (host === "codex" || host === "gemini") ({ requests } = await session(station, host, "Hello again"));
    expect(requests[0].text).toContain(skill);
    expect(requests[0].text).toContain("wellworn-review");
    expect(requests[0].text).toMatch(host === "codex" ? /wellworn/ : /skill_manage/);
    expect(station.projectGit("status", "--porcelain")).toBe("");
    expect(station.has(".git/wellworn/hooks.log")).toBe(false);
  },
  300_000,
);

test.each(["claude-code", "opencode"])(
  "in %s, a failure that was fixed before gets its fix at once",
  async (host) => {
    const station = await workstation();
    station.run("install", "--yes", "--host", host);
    const flag = join(station.home, "stale");
    const failure = 'echo "error: price index is out of date" >&2; exit 1';
    station.addProgram(
      "catalog",
      `[ "$1" = generate-index ] && rm ${flag}\nif [ -e ${flag} ]; then ${failure}; fi\necho ok`,
    );
    for (const prompt of ["Build the shop", "Try a new build", "See if it builds", "Build it afresh"]) {
      writeFileSync(flag, "");
      await session(station, host, prompt, ["catalog build", "catalog generate-index --all", "catalog build"]);
    }
    writeFileSync(flag, "");
    const { requests } = await session(station, host, "One more build", ["catalog build", "catalog build"]);
    const told = requests.map(
      ({ text }) => text.match(/Wellworn knows this error[\s\S]*?catalog generate-index --all/g)?.length ?? 0,
    );
    expect(told).toEqual([0, 1, 1]);
  },
  300_000,
);

test("the package is a valid Claude Code plugin that closes the loop alone, and beside install says nothing twice", async () => {
  const station = await workstation();
  const folder = copyPackage(station, ["package.json", "dist", "skills", ".claude-plugin"]);
  const steps = [
    ["validate", folder],
    ["validate", join(folder, ".claude-plugin/plugin.json")],
    ["marketplace", "add", folder],
    ["install", "wellworn@wellworn"],
  ];
  for (const step of steps) {
    const { status, stdout, stderr } = await station.exec("claude", ["plugin", ...step]);
    expect([status, stdout + stderr]).toEqual([0, expect.stringMatching(/Validation passed$|Successfully/m)]);
  }
  await teachWorkflow(station, "claude-code");
  const alone = (await session(station, "claude-code", "Hello")).requests[0];
  expect(alone.text).toContain(`- ${station.list("skills")[0]}`);
  expect(alone.text).toContain("wellworn:learn");
  expect(alone.text).toContain("skill_manage");

  station.run("install", "--yes", "--host", "claude-code");
  addRule(station);
  const both = (await session(station, "claude-code", "Hello again")).requests[0];
  expect(both.text.split(RULE)).toHaveLength(2);
  expect(station.subjects().filter((subject) => subject === "promote: use-pnpm")).toHaveLength(1);
  expect(station.has(".git/wellworn/hooks.log")).toBe(false);
}, 300_000);

test("doctor asks the real Codex whether it trusts the hooks", async () => {
  const station = await workstation();
  station.run("install", "--yes", "--host", "codex");
  const { stdout } = await station.wellworn(["doctor", "--json"]);
  expect(JSON.parse(stdout).find(({ check }) => check === "Codex trust")).toMatchObject({
    state: "fail",
    found: "Codex skips 3 of 3 hooks until you trust them.",
  });
});

test("installed from source, the plugin fails no hook, says how to build it, and works once it is built", async () => {
  const station = await workstation();
  const source = copyPackage(station, ["package.json", "skills", ".claude-plugin"]);
  await station.exec("claude", ["plugin", "marketplace", "add", source]);
  await station.exec("claude", ["plugin", "install", "wellworn@wellworn"]);
  const args = ["--output-format", "stream-json", "--verbose", "--include-hook-events"];
  const { stdout } = await station.ask("claude-code", "Hello", [], { args });
  const events = stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  const hooks = events.filter(({ subtype }) => subtype === "hook_response");
  expect(hooks.map(({ hook_event, exit_code }) => `${hook_event} ${exit_code}`)).toEqual(["SessionStart 0", "Stop 0"]);

  const [, installed] = /npm ci --prefix '(.+)'/.exec(JSON.parse(hooks[0].stdout).systemMessage);
  cpSync(join(CLI, ".."), join(installed, "dist"), { recursive: true });
  await session(station, "claude-code", "Build the shop", ["make --version"]);
  expect(station.list("ledger")).toEqual(["shop"]);
}, 300_000);
