import { spawnSync } from "node:child_process";
import { cpSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk, scansEnded } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { CLI, NODE } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

const THEIRS = { hooks: [{ type: "command", command: "other-tool stop" }] };
const SETTINGS = {
  ".claude/settings.json": `${JSON.stringify({ model: "opus", hooks: { Stop: [THEIRS], SessionStart: [] } }, null, "\t")}`,
  ".claude.json": '{"numStartups":3,"mcpServers":{}}',
  ".codex/config.toml": '# mine\r\nmodel = "gpt-5.5"\r\n\r\n[mcp_servers.other]\r\ncommand = "other"',
  ".codex/hooks.json": "",
  ".gemini/settings.json": '\ufeff{\r\n    // my theme\r\n    "ui": { "theme": "dark" } // for now\r\n}\r\n',
  ".config/opencode/opencode.json": "{}",
};

function withSettings(files = SETTINGS, env = {}) {
  const m = desk(env);
  for (const [path, text] of Object.entries(files)) m.write(join(m.home, path), text);
  return m;
}

const settingsOf = (m, path = ".claude/settings.json") => JSON.parse(m.read(join(m.home, path)));

/** Runs the wired SessionStart command through a shell, as the host does. */
async function runWired(m, vault = m.vault) {
  const { command } = settingsOf(m).hooks.SessionStart.at(-1).hooks[0];
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "s", cwd: m.project });
  const result = spawnSync("/bin/sh", ["-c", command], { env: m.env, cwd: m.project, input, encoding: "utf8" });
  await scansEnded(vault);
  return result;
}

test("install and then uninstall leave the home byte for byte as it was, and the vault in place", async () => {
  const m = withSettings();
  addDraft(m, "everywhere", { project: undefined });
  addDraft(m, "shop-assets");
  const before = m.snapshot();
  m.run("install", "--yes");
  await m.start();
  expect(settingsOf(m).hooks.Stop).toEqual([THEIRS, expect.anything()]);
  expect(m.read("../.gemini/settings.json")).toContain('"dark" }, // for now\r\n');
  expect(m.read("../.codex/config.toml")).toContain("[mcp_servers.wellworn]\r\n");
  expect(m.read("../.claude/settings.json.wellworn-backup")).toBe(SETTINGS[".claude/settings.json"]);
  expect(m.list("../.agents/skills")).toEqual(expect.arrayContaining(["everywhere", "learn"]));
  expect(m.list("../shop/.claude/skills")).toEqual(["shop-assets"]);

  const installed = m.snapshot();
  expect(m.json("install", "--yes").files).toEqual([]);
  expect(m.snapshot()).toEqual(installed);
  m.run("uninstall");
  expect(m.snapshot()).toEqual(before);
  expect(m.list("skills")).toEqual(["everywhere", "shop-assets"]);
  // A session that was open at the time goes on running its hooks.
  await m.start({ source: "compact" });
  expect(m.snapshot()).toEqual(before);
});

test("by default no hook runs on a prompt or on a successful tool call", () => {
  const m = desk();
  m.install("--host", "claude-code,codex,gemini");
  expect(Object.keys(settingsOf(m).hooks)).toEqual(["PostToolUseFailure", "SessionStart", "Stop", "SubagentStart"]);
  expect(Object.keys(settingsOf(m, ".codex/hooks.json").hooks)).toEqual(["SessionStart", "Stop", "SubagentStart"]);
  const { hooks } = settingsOf(m, ".gemini/settings.json");
  expect(Object.keys(hooks)).toEqual(["AfterAgent", "SessionStart"]);
  expect(hooks.AfterAgent[0].hooks[0].timeout).toBe(10_000);
});

test("uninstall keeps what the person and the host added meanwhile, and needs no vault", () => {
  const m = withSettings();
  m.run("install", "--yes");
  const settings = settingsOf(m);
  settings.hooks.Stop[1].hooks.push({ type: "command", command: "mine" });
  m.write("../.claude/settings.json", JSON.stringify({ ...settings, theme: "light" }, null, 2));
  const trust = '\r\n[hooks.state."x"]\r\ntrusted_hash = "1"\r\n';
  m.write("../.codex/config.toml", m.read("../.codex/config.toml") + trust);
  rmSync(m.vault, { recursive: true });
  m.run("uninstall");
  const Stop = [THEIRS, { hooks: [{ type: "command", command: "mine" }] }];
  expect(settingsOf(m)).toEqual({ model: "opus", hooks: { Stop }, theme: "light" });
  expect(m.read("../.codex/config.toml")).toBe(`${SETTINGS[".codex/config.toml"]}\r\n${trust}`);
  expect(Object.keys(m.snapshot()).filter((path) => /backup|plugins\/|skills\//.test(path))).toEqual([]);
  expect(m.has(".")).toBe(false);
});

test("a dry run shows the diff, hides keys and changes nothing; without a terminal, install names its flag", () => {
  const key = `sk-ant-api03-${"aB3x".repeat(20)}`;
  const m = withSettings({ ".claude/settings.json": `{\n  "env": { "ANTHROPIC_API_KEY": "${key}" }\n}\n` });
  const before = m.snapshot();
  const diff = m.run("install", "--dry-run");
  expect(diff).toMatch(/^\+ +"SessionStart": \[$/m);
  expect(diff).not.toContain(key);
  expect(m.attempt(["install"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") });
  expect(m.attempt(["install", "--host", "vim"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("codex"),
  });
  expect(m.snapshot()).toEqual(before);
  expect(m.has(".")).toBe(false);
});

test("a settings file that does not parse is left untouched with its line named, and other hosts are wired", () => {
  const broken = { ".claude/settings.json": '{\n  "a": 1\n  "b": 2\n}', ".codex/config.toml": "a = 1\nb = = 2\n" };
  const m = withSettings({ ...broken, ".gemini/settings.json": "{}" });
  const { status, stderr } = m.attempt(["install", "--yes"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/\.claude\/settings\.json:3: .*comma expected/);
  expect(stderr).toContain("config.toml:2: ");
  for (const [path, text] of Object.entries(broken)) expect(m.read(join(m.home, path))).toBe(text);
  expect(settingsOf(m, ".gemini/settings.json").hooks).toBeDefined();
  expect(m.attempt(["uninstall"]).status).toBe(0);
});

test("a linked settings file is written through, and keeps its permissions", () => {
  const m = withSettings({ "dotfiles/claude.json": "{ }\n" });
  const [real, link] = [join(m.home, "dotfiles/claude.json"), join(m.home, ".claude/settings.json")];
  mkdirSync(join(m.home, ".claude"));
  symlinkSync(real, link);
  const { mode } = statSync(real);
  m.install();
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode]).toEqual([true, mode]);
  expect(m.read(real)).toContain("SessionStart");
  m.run("uninstall");
  expect(m.read(link)).toBe("{ }\n");
});

test("each host's variable for its folder is honoured", () => {
  const m = desk();
  const names = ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"];
  for (const name of names) m.env[name] = join(m.home, name);
  const { files } = m.json("install", "--yes", "--host", "claude-code,codex,gemini,opencode");
  expect(files.map(({ path }) => path.slice(m.home.length + 1))).toEqual([
    "CLAUDE_CONFIG_DIR/settings.json",
    "CLAUDE_CONFIG_DIR/.claude.json",
    "CODEX_HOME/hooks.json",
    "CODEX_HOME/config.toml",
    "GEMINI_CLI_HOME/.gemini/settings.json",
    "XDG_CONFIG_HOME/opencode/plugins/wellworn.js",
  ]);
  expect(m.has("../CLAUDE_CONFIG_DIR/skills/learn") && m.has("../GEMINI_CLI_HOME/.agents/skills/learn")).toBe(true);
  // They are on record, so a shell without the variables still finds them.
  for (const name of names) delete m.env[name];
  m.run("uninstall");
  expect(m.list("..")).toEqual([".wellworn", "bin", "shop"]);
});

test("the wired command needs no Node on the PATH, and a vault's path stays text in it", async () => {
  const m = desk();
  const vault = join(m.home, `my "vault" it's $HOME $(touch pwned) é`);
  m.install("--host", "claude-code", "--vault", vault);
  m.write(join(vault, "drafts/tidy.md"), "---\nname: tidy\ndescription: Tidy up.\nstatus: approved\n---\nTidy.\n");
  const { status, stdout } = await runWired(m, vault);
  expect([status, JSON.parse(stdout).systemMessage]).toEqual([0, expect.stringContaining("promoted tidy")]);
  expect(m.list(m.project)).toEqual([".git"]);
});

test("run from an npx cache, it wires a copy that outlives the cache", async () => {
  const m = desk();
  const cached = join(m.home, ".npm/_npx/1a2b/node_modules/wellworn");
  for (const part of ["package.json", "dist", "skills"])
    cpSync(join(CLI, "../..", part), join(cached, part), { recursive: true });
  const args = [join(cached, "dist/wellworn.js"), "install", "--yes", "--host", "claude-code"];
  expect(spawnSync(NODE, args, { env: m.env }).status).toBe(0);
  rmSync(join(m.home, ".npm"), { recursive: true });
  addDraft(m, "shop-assets");
  expect((await runWired(m)).stdout).toContain("promoted shop-assets");
  m.run("uninstall");
  expect(m.list("..")).toEqual([".wellworn", "bin", "shop"]);
});

test("for one project, git status stays clean and no other project's history is read", async () => {
  const m = desk();
  addDraft(m, "everywhere", { project: undefined });
  const [own] = ["shop", "blog"].map((name) =>
    transcript({ folder: join(m.home, name) })
      .prompt(`Build the ${name}`)
      .run("make build")
      .reply("Built.")
      .save(m.home),
  );
  const before = m.snapshot();
  const inProject = (...args) => expect(m.attempt(args, { cwd: m.project }).status).toBe(0);
  inProject("install", "--yes", "--project", "--host", "claude-code,codex,gemini,opencode");
  await m.start({ transcript_path: own });
  expect(settingsOf(m, "shop/.claude/settings.local.json").hooks).toBeDefined();
  expect(m.list("../shop/.claude/skills")).toContain("everywhere");
  expect([m.list("../.claude"), m.list("ledger")]).toEqual([["projects"], ["shop"]]);
  inProject("uninstall", "--project", "--host", "codex");
  expect(m.gitIn(m.project, "status", "--porcelain")).toBe("");
  inProject("uninstall", "--project");
  const index = join(m.project, ".git/index");
  expect({ ...m.snapshot(), [index]: "" }).toEqual({ ...before, [index]: "" });
});

test("with --no-hooks, and for Cursor and CodeFuse, there are links alone, also in a known project", () => {
  const m = desk();
  transcript({ folder: m.project }).prompt("Build the shop").run("make build").reply("Built.").save(m.home);
  m.run("scan");
  addDraft(m, "everywhere", { project: undefined });
  addDraft(m, "shop-assets");
  m.run("config", "hosts.codefuse_skills", "~/fuse");
  expect(m.json("install", "--yes", "--host", "claude-code", "--no-hooks").files).toEqual([]);
  expect(m.json("install", "--yes", "--host", "cursor,codefuse").files).toEqual([]);
  m.run("curate");
  for (const folder of [".claude/skills", ".agents/skills", "fuse"])
    expect(m.list(`../${folder}`)).toEqual(["everywhere"]);
  for (const folder of [".claude", ".agents"]) expect(m.list(`../shop/${folder}/skills`)).toEqual(["shop-assets"]);
});

test("doctor names each fault with its fix, and passes once they are mended", async () => {
  const m = desk();
  const failures = () => JSON.parse(m.attempt(["doctor", "--json"]).stdout).filter(({ state }) => state !== "ok");
  expect(failures()).toContainEqual(
    expect.objectContaining({ check: "wiring", fix: expect.stringContaining("install") }),
  );
  m.install();
  await m.start();
  expect(failures()).toEqual([]);

  m.write("../.claude/settings.json", '{"disableAllHooks": true}');
  m.write("drafts/broken.md", "---\nname: [\n");
  rmSync(join(m.home, ".claude/skills/learn"));
  for (let count = 0; count < 9; count++) {
    m.write(`../.claude/skills/long-${count}/SKILL.md`, `---\nname: long\ndescription: ${"word ".repeat(200)}\n---\n`);
  }
  expect(failures().map(({ check, fix }) => fix && check)).toEqual([
    "notes",
    "Claude Code",
    "Claude Code",
    "links",
    "listing",
  ]);
  expect(m.attempt(["doctor"]).status).toBe(2);

  m.write("../.claude/settings.json", "{}");
  rmSync(join(m.vault, "drafts/broken.md"));
  m.install();
  expect(m.attempt(["doctor"]).status).toBe(0);
});

test("a project's settings file that git tracks is named, and not changed unasked", () => {
  const m = withSettings({ "shop/.gemini/settings.json": "{}" });
  m.gitIn(m.project, "add", ".");
  const args = ["install", "--dry-run", "--project", "--host", "gemini,codex"];
  expect(m.attempt(args, { cwd: m.project }).stderr).toMatch(/^Git tracks ~\/shop\/\.gemini\/settings\.json, .*\n$/);
  expect(m.attempt(args.with(1, "--yes"), { cwd: m.project }).stderr).toContain("confirm it without --yes");
  expect(m.read("../shop/.gemini/settings.json")).toBe("{}");
});

test("the person's own skill under the name of a bundled one stays, and does not fail doctor", () => {
  const m = withSettings({ ".claude/skills/learn/SKILL.md": "Mine." });
  m.install();
  expect(m.json("doctor").filter(({ check }) => check === "links")).toMatchObject([{ state: "note" }]);
  expect(m.read("../.claude/skills/learn/SKILL.md")).toBe("Mine.");
});
