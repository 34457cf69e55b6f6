// `doctor` says ok only of wiring that the host will act on.
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { transcript } from "../support/transcript.ts";

function linesOf(m, title) {
  const lines = JSON.parse(m.attempt(["doctor", "--json"]).stdout);
  return lines
    .filter(({ check }) => check === title)
    .map(({ state, found }) => `${state}: ${found.replaceAll(m.home, "~")}`);
}

test("the server goes where CLAUDE_CONFIG_DIR puts the file, even when that is the usual folder", () => {
  const m = desk();
  const before = m.snapshot();
  m.install();
  m.env.CLAUDE_CONFIG_DIR = join(m.home, "work");
  expect(linesOf(m, "Claude Code")).toEqual(["note: ~/.claude is connected, but from this shell it reads ~/work."]);
  m.env.CLAUDE_CONFIG_DIR = join(m.home, ".claude");
  expect(linesOf(m, "Claude Code")).toEqual(["fail: ~/.claude/.claude.json lacks what install puts there."]);
  m.install();
  expect(JSON.parse(m.read("../.claude/.claude.json")).mcpServers.wellworn.args).toContain("mcp");
  delete m.env.CLAUDE_CONFIG_DIR;
  m.run("uninstall");
  expect(m.snapshot()).toEqual(before);
});

test("in a linked worktree, what hosts read from the main checkout is put there, and hidden from git", () => {
  const m = desk();
  const [cwd] = ["feature", "other"].map((name) => {
    m.gitIn(m.project, "worktree", "add", "--quiet", `../${name}`);
    return join(m.home, name);
  });
  expect(m.attempt(["install", "--yes", "--project", "--host", "claude-code,codex"], { cwd }).status).toBe(0);
  expect(Object.keys(JSON.parse(m.read("../.claude.json")).projects)).toEqual([m.project]);
  expect([m.list("../shop/.codex"), m.list("../feature/.codex")]).toEqual([["hooks.json"], ["config.toml"]]);
  for (const checkout of [m.project, cwd]) expect(m.gitIn(checkout, "status", "--porcelain")).toBe("");
  expect(linesOf(m, "Codex")).toEqual(["note: It runs no hook in the worktree ~/other."]);
  m.run("uninstall");
  expect([m.list("../shop"), m.list("../feature"), m.has("../.claude.json")]).toEqual([[".git"], [".git"], false]);
});

test("a server that is switched off, and a host that works on without running a hook, are not ok", async () => {
  const m = desk();
  m.install("--host", "claude-code,codex");
  m.write("../.codex/config.toml", `${m.read("../.codex/config.toml")}enabled = false\n`);
  expect(linesOf(m, "Codex")).toEqual(["fail: ~/.codex/config.toml turns our MCP server off."]);
  await m.start();
  expect(linesOf(m, "Claude Code")).toEqual([expect.stringMatching(/^ok: .* A hook last ran at \d/)]);
  const tomorrow = new Date(Date.now() + 86_400_000);
  utimesSync(transcript({ folder: m.project }).prompt("Build it").save(m.home), tomorrow, tomorrow);
  expect(linesOf(m, "Claude Code")).toEqual([expect.stringMatching(/^note: .*has run no hook of ours/)]);
});

test("the plugin's file of an earlier version is named, and the next scan brings it up to date", async () => {
  const m = desk();
  m.install("--host", "opencode");
  const file = "../.config/opencode/plugins/wellworn.js";
  const present = m.read(file);
  m.write(file, present.replace(/^\/\/ OpenCode 1[\s\S]*\(entry, context\)/m, "export const Wellworn = (context)"));
  expect(linesOf(m, "OpenCode")).toEqual([
    expect.stringMatching(/^note: An earlier version .* OpenCode 2 does not load it/),
  ]);
  await m.start({}, { host: "opencode" });
  expect(m.read(file)).toBe(present);
});
