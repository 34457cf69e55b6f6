import { execSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TOKEN } from "../sharing/skills.ts";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";

const INSTALL = ["install", "--host", "claude-code", "--yes"];

function wired(original) {
  const pc = machine();
  const file = join(pc.home, ".claude/settings.json");
  const line = () => JSON.parse(pc.read(file)).statusLine;
  const draw = (input) => execSync(line().command, { input, env: pc.env, cwd: pc.home, encoding: "utf8" });
  pc.write(file, original);
  pc.run(...INSTALL);
  const unasked = line();
  pc.run("config", "hosts.statusline", "true");
  pc.run(...INSTALL);
  return { ...pc, file, unasked, line, draw };
}

test("the person's own line comes first with its input and colours, and uninstall restores it", () => {
  const command = `printf '\\033[1m%s' "it's $(cut -d'"' -f4)"`;
  const original = JSON.stringify({ statusLine: { type: "command", command, padding: 2 } }, null, 4);
  const pc = wired(original);
  expect(pc.unasked.command).toBe(command);
  addDraft(pc, "ship", { confidence: undefined });
  expect(pc.draw('{"session_id":"a"}')).toBe("\x1b[1mit's a · Wellworn: 1 draft waits\n");
  pc.run("promote", "ship");
  expect(pc.draw('{"session_id":"b"}')).toBe("\x1b[1mit's b\n");
  const installed = pc.read(pc.file);
  pc.run(...INSTALL);
  expect(pc.read(pc.file)).toBe(installed);
  pc.write("config.yaml", "format: 1\npromotion: [");
  expect(pc.draw('{"session_id":"c"}')).toContain("it's c · ");
  pc.git("checkout", "config.yaml");
  pc.run("uninstall", "--yes");
  expect(pc.read(pc.file)).toBe(original);
});

test("with no line of the person's, ours is added only when asked for, and goes with the setting", () => {
  const pc = wired("{}\n");
  expect(pc.unasked).toBeUndefined();
  expect(pc.draw("{}")).toBe("");
  pc.run("config", "hosts.statusline", "false");
  pc.run(...INSTALL);
  expect(pc.line()).toBeUndefined();
});

test("the person's command is not run again while its output is fresh", () => {
  const pc = wired(JSON.stringify({ statusLine: { type: "command", command: "echo run >> runs; echo mine" } }));
  pc.write(join(pc.home, "frozen.cjs"), "Date.now = () => 1800000000000;");
  pc.env.NODE_OPTIONS = "--require ./frozen.cjs";
  expect([pc.draw("{}"), pc.draw("{}")]).toEqual(["mine\n", "mine\n"]);
  expect(pc.read(join(pc.home, "runs"))).toBe("run\n");
});

test("the diff shows no key from the person's own command, or from a line that merely names Wellworn", () => {
  const pc = machine();
  const settings = {
    statusLine: { type: "command", command: `GH_TOKEN=${TOKEN} gh status` },
    note: `wellworn ${TOKEN}`,
  };
  pc.write(join(pc.home, ".claude/settings.json"), JSON.stringify(settings, null, 2));
  pc.run("config", "hosts.statusline", "true");
  const diff = pc.run("install", "--host", "claude-code", "--dry-run");
  expect(diff).toMatch(/--after .*gh status/);
  expect(diff).not.toContain(TOKEN);
});
