// Where the real clients look for a project's wiring.
import { join } from "node:path";
import { expect, test } from "vitest";
import { scansEnded } from "../support/connected.ts";
import { addHandbook, TESTS } from "../support/live-handbook.ts";
import { workstation } from "./harness/workstation.ts";

test("installed for a project from a linked worktree, Claude Code and Codex get the handbook and the server there", async () => {
  const station = await workstation();
  const cwd = join(station.home, "feature");
  station.projectGit("worktree", "add", "--quiet", cwd);
  station.env.CLAUDE_CONFIG_DIR = join(station.home, ".claude");
  const config = join(station.home, ".codex/config.toml");
  station.write(config, `${station.read(config)}[projects."${station.project}"]\ntrust_level = "trusted"\n`);
  station.write(join(cwd, ".codex/config.toml"), 'mcp_servers = { notes = { command = "true", enabled = false } }\n');
  await station.wellworn(["install", "--yes", "--project", "--host", "claude-code,codex"], { cwd });
  addHandbook(station, { commands: [TESTS] }, null);
  for (const host of ["claude-code", "codex"]) {
    const { requests } = await station.ask(host, "Hello", [], { cwd });
    await scansEnded(station.vault);
    expect(requests[0].text).toContain(TESTS);
    const listed = await station.exec(host === "codex" ? "codex" : "claude", ["mcp", "get", "wellworn"], { cwd });
    expect(listed.stdout).toContain("wellworn.js mcp");
  }
}, 300_000);
