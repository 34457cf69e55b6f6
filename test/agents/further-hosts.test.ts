// What install, doctor and the hook do for Copilot CLI, Pi and Droid. test/hosts/ has the real clients.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hookFile } from "../../src/hosts/copilot/hooks.ts";
import { scansEnded } from "../support/connected.ts";
import { addHandbook, TESTS } from "../support/live-handbook.ts";
import { machine } from "../support/machine.ts";

const hook = (command) => [{ hooks: [{ type: "command", command }] }];

test("in Droid's hooks.json ours join only the events that it has, and doctor finds what turns a host's wiring off", () => {
  const pc = machine();
  const at = (path) => join(pc.home, path);
  const theirs = {
    ".factory/hooks.json": `\ufeff${JSON.stringify({ Stop: hook("notify"), hooksDisabled: true }, null, "\t")}`,
    ".factory/settings.json": JSON.stringify({ hooks: { SessionStart: hook("greet") } }),
    ".copilot/settings.json": '{ "disableAllHooks": true }',
    ".pi/agent/settings.json": '{ "extensions": ["-extensions/wellworn.js"] }',
  };
  for (const [path, text] of Object.entries(theirs)) pc.write(at(path), text);
  pc.run("install", "--yes", "--host", "copilot,pi,droid");
  const overriding = JSON.parse(pc.read(at(".factory/hooks.json")).slice(1));
  expect(Object.keys(overriding)).toEqual(["Stop", "hooksDisabled"]);
  expect(overriding.Stop).toEqual([...hook("notify"), { hooks: [expect.objectContaining({ timeout: 10 })] }]);

  const faults = JSON.parse(pc.attempt(["doctor", "--json"]).stdout).filter(({ state }) => state === "fail");
  expect(faults.map(({ check, found }) => `${check}: ${found.replace(/^\S+ /, "")}`)).toEqual([
    "Copilot CLI: turns all hooks off.",
    "Pi: turns our plugin off.",
    "Droid: turns all hooks off.",
  ]);

  pc.run("uninstall", "--yes");
  for (const [path, text] of Object.entries(theirs)) expect(pc.read(at(path))).toBe(text);
  expect(
    [".copilot/hooks/wellworn.json", ".pi/agent/extensions/wellworn.js"].filter((path) => pc.has(at(path))),
  ).toEqual([]);
});

test("Copilot CLI gets the handbook from its own hook, and nothing from Claude Code's, which it runs too", async () => {
  const pc = machine();
  pc.run("install", "--yes", "--host", "claude-code,copilot");
  addHandbook(pc, { commands: [TESTS] }, null);
  const hooksIn = (path) => JSON.parse(readFileSync(join(pc.home, path), "utf8")).hooks.SessionStart[0];
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "s", timestamp: "now", cwd: pc.home });
  const env = { ...pc.env, COPILOT_PROJECT_DIR: pc.home };
  const answer = (command) => spawnSync("sh", ["-c", command], { input, env, encoding: "utf8" }).stdout;
  expect(answer(hooksIn(".claude/settings.json").hooks[0].command)).toBe("");
  expect(JSON.parse(answer(hooksIn(".copilot/hooks/wellworn.json").bash)).additionalContext).toContain(TESTS);
  await scansEnded(pc.vault);
});

test("in a project, git is kept from seeing our files and not the person's that we left alone", () => {
  const pc = machine();
  const project = join(pc.home, "shop");
  pc.write(join(project, ".factory/hooks.json"), JSON.stringify({ Notification: hook("notify") }));
  const git = (...args) => spawnSync("git", args, { cwd: project, env: pc.env, encoding: "utf8" }).stdout;
  git("init");
  expect(pc.attempt(["install", "--yes", "--host", "droid", "--project"], { cwd: project }).status).toBe(0);
  expect(pc.has(join(project, ".factory/settings.json"))).toBe(true);
  expect(git("status", "--porcelain", "-uall")).toBe("?? .factory/hooks.json\n");
});

test("Copilot CLI's PowerShell command survives a curled quote in a path", () => {
  const { add } = hookFile({ folder: "/home/a/.copilot" }, { hook: ["C:/O’Brien/node"], events: [] });
  expect(JSON.parse(add("")).hooks.Stop[0].powershell).toBe("& 'C:/O’’Brien/node' '--event' 'stop'");
});
