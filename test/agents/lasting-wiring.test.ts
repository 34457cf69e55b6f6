import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findInChain, withoutOurs } from "../../src/agents/wiring/chained.ts";
import { desk, scansEnded } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { CLI } from "../support/machine.ts";

const OURS = `'/my node/node' /pkg/wellworn-hook.cjs --host codex --vault '/it'\\''s; a && vault'`;
const jsonAt = (m, path) => JSON.parse(m.read(`../${path}`));

test.each([
  ["OURS && mine", "mine"],
  ["mine 'a b'; OURS", "mine 'a b'"],
  ["one && OURS && two", "one && two"],
  ["one && OURS; two", "one; two"],
  ["one\nOURS >/dev/null 2>&1\ntwo", "one\ntwo"],
  ["DEBUG=1 OURS 2>>log || true", ""],
  ["OURS || notify", "true || notify"],
  ["tee log | OURS", "tee log | true"],
  ["if test -d x; then OURS; fi", "if test -d x; then true; fi"],
  ['bash -c "OURS; mine"', 'bash -c "true; mine"'],
])("without our hook, %j is %j", (line, left) => {
  const chain = findInChain(line.replace("OURS", OURS), "wellworn-hook.cjs");
  expect([chain.ours, withoutOurs(chain)]).toEqual([OURS, left]);
});

test("what the person has added to our wiring outlasts another install and an uninstall, in every host", () => {
  const m = desk();
  const hosts = ["--host", "claude-code,codex,gemini,opencode"];
  const files = [".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json"];
  const plugin = "../.config/opencode/plugins/wellworn.js";
  m.run("config", "hosts.statusline", "true");
  m.install(...hosts);
  for (const file of files) {
    const settings = jsonAt(m, file);
    const [hook] = settings.hooks.SessionStart[0].hooks;
    hook.command = `before.sh; ${hook.command} && after.sh`;
    if (settings.statusLine) settings.statusLine.command += "; clock.sh";
    m.write(`../${file}`, JSON.stringify(settings, null, 2));
  }
  m.write(plugin, `${m.read(plugin)}export const Mine = () => ({});\n`);
  expect(m.json("install", "--yes", ...hosts).files).toEqual([]);

  m.run("uninstall");
  for (const file of files) {
    expect(jsonAt(m, file).hooks).toMatchObject({ SessionStart: [{ hooks: [{ command: "before.sh; after.sh" }] }] });
    expect(m.read(`../${file}`)).not.toContain("wellworn");
  }
  expect(jsonAt(m, files[0]).statusLine.command).toBe("clock.sh");
  expect(m.read(plugin)).toBe("export const Mine = () => ({});\n");
});

test("uninstall finds a project that has moved, and leaves nothing in it", async () => {
  const m = desk();
  addDraft(m, "shop-assets");
  m.install("--host", "claude-code,codex");
  await m.start();
  expect(m.list("../shop/.claude/skills")).toEqual(["shop-assets"]);
  mkdirSync(join(m.home, "work"));
  renameSync(m.project, join(m.home, "work/store"));
  m.run("curate");
  m.run("uninstall");
  expect(m.list("../work/store")).toEqual([".git"]);
  expect(m.read("../work/store/.git/info/exclude")).not.toContain("wellworn");
});

/** A home in which Node, and Wellworn as a global package, lie in a folder of nvm's. */
function underNvm() {
  const m = desk();
  const [old, next] = ["v22.1.0", "v24.2.0"].map((version) => join(m.home, ".nvm/versions/node", version));
  const [node, folder] = [join(old, "bin/node"), join(old, "lib/node_modules/wellworn")];
  mkdirSync(join(old, "bin"), { recursive: true });
  copyFileSync(process.execPath, node);
  for (const part of ["package.json", "dist", "skills"])
    cpSync(join(CLI, "../..", part), join(folder, part), { recursive: true });
  // Some builds of Node load libraries from beside their own folder.
  const libraries = join(process.execPath, "../../lib");
  for (const name of readdirSync(libraries).filter((file) => /\.(so|dylib)/.test(file)))
    symlinkSync(join(libraries, name), join(old, "lib", name));
  const exec = (program, args, input = "") =>
    spawnSync(program, args, { env: m.env, cwd: m.project, input, encoding: "utf8" });
  m.run("config", "hosts.statusline", "true");
  const args = [join(folder, "dist/wellworn.js"), "install", "--yes", "--host", "claude-code,codex"];
  expect(exec(node, args).status).toBe(0);
  return {
    ...m,
    node,
    exec,
    upgrade() {
      renameSync(old, next);
      rmSync(join(next, "lib/node_modules"), { recursive: true });
    },
    async startWired() {
      const { command } = jsonAt(m, ".claude/settings.json").hooks.SessionStart[0].hooks[0];
      const event = { hook_event_name: "SessionStart", session_id: String(Math.random()), cwd: m.project };
      const result = exec("/bin/sh", ["-c", command], JSON.stringify(event));
      await scansEnded(m.vault);
      return result;
    },
    diagnosis: (title) => JSON.parse(m.attempt(["doctor", "--json"]).stdout).find(({ check }) => check === title),
  };
}

test("hooks, the server and the status line outlast an upgrade that removes Node with its packages", async () => {
  const m = underNvm();
  m.upgrade();
  addDraft(m, "shop-assets");
  expect((await m.startWired()).stdout).toContain("promoted shop-assets");
  const { command, args } = jsonAt(m, ".claude.json").mcpServers.wellworn;
  expect(m.exec(command, args, '{"jsonrpc":"2.0","id":1,"method":"ping"}\n').stdout).toContain('"result"');
  const line = m.exec("/bin/sh", ["-c", jsonAt(m, ".claude/settings.json").statusLine.command], "{}");
  expect(line).toMatchObject({ status: 0, stderr: "" });
  expect(m.diagnosis("Claude Code")).toMatchObject({ state: "note", found: expect.stringContaining("a copy") });

  m.write(command, "#!/bin/sh\nexit 1\n");
  expect(m.diagnosis("Claude Code")).toMatchObject({ state: "fail", found: expect.stringContaining("starts no Node") });
  m.run("uninstall");
  expect(m.list("..")).toEqual([".nvm", ".wellworn", "bin", "shop"]);
});

test("wiring that names Node by its version is mended by the next session, except where Codex trusts it", async () => {
  const m = underNvm();
  const launcher = jsonAt(m, ".claude.json").mcpServers.wellworn.command;
  const files = ["../.claude/settings.json", "../.claude.json", "../.codex/hooks.json", "../.codex/config.toml"];
  m.write(files[3], `${m.read(files[3])}startup_timeout_sec = 30\n`);
  const lasting = files.map(m.read);
  for (const file of [...files, ".git/wellworn/connections.json"])
    m.write(file, m.read(file).replaceAll(launcher, m.node));
  rmSync(join(launcher, ".."), { recursive: true });

  await m.startWired();
  expect(files.slice(0, 2).map((file) => JSON.parse(m.read(file)))).toEqual(
    lasting.slice(0, 2).map((text) => JSON.parse(text)),
  );
  expect(m.diagnosis("Codex")).toMatchObject({ state: "note", found: expect.stringContaining("upgrade of Node") });
  m.upgrade();
  expect(await m.startWired()).toMatchObject({ status: 0, stderr: "" });
  expect(m.diagnosis("Codex").state).toBe("ok");
  expect(m.read(files[2])).toContain(launcher);
  expect(m.read(files[3])).toContain("startup_timeout_sec = 30");
});

test("a package that was removed on its own is not run from its copy, and fails no hook", async () => {
  const m = underNvm();
  rmSync(join(m.node, "../../lib/node_modules"), { recursive: true });
  addDraft(m, "shop-assets");
  expect(await m.startWired()).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(m.diagnosis("Claude Code")).toMatchObject({ state: "fail", found: expect.stringContaining("is gone") });
});
