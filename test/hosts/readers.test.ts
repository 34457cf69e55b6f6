// What the real clients write, read back by the scan.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseEpisode } from "../../vault-schema/ledger-entry.ts";
import { promptsOf, stepsOf, told } from "../capture/readers/sessions.ts";
import { call, say, shell } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

const MCP_SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "tracker", version: "1" } },
    "tools/list": { tools: [{ name: "close_issue", description: "Close", inputSchema: { type: "object", properties: {} } }] },
    "tools/call": { isError: true, content: [{ type: "text", text: "No such issue" }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }));
});`;

async function prepared() {
  const station = await workstation();
  const { home, write } = station;
  station.addProgram("build-shop", 'echo "error: no compiler"; sleep "${1:-0}"; exit 3');
  write(join(home, "tracker.cjs"), MCP_SERVER);
  write(join(home, ".agents/skills/ship-it/SKILL.md"), "---\nname: ship-it\ndescription: Ship it.\n---\nShip.\n");
  return {
    ...station,
    server: join(home, "tracker.cjs"),
    extend: (path, more) =>
      write(join(home, path), JSON.stringify({ ...JSON.parse(readFileSync(join(home, path), "utf8")), ...more })),
    scanned() {
      expect(station.json("scan").skipped).toEqual({});
      const paths = station
        .git("ls-files", "ledger")
        .split("\n")
        .filter((path) => /\d{4}-\d\d\//.test(path));
      return paths
        .map((path) => parseEpisode(path, station.read(path)))
        .sort((a, b) => (a.started < b.started ? -1 : 1));
    },
  };
}

test("Codex: a polled command, a patch and a skill, and then a fork", async () => {
  const { ask, model, scanned } = await prepared();
  let hasPolled = false;
  model.respond(({ text }) => {
    const process = /session ID (\d+)/.exec(text)?.[1];
    if (!process || hasPolled) return undefined;
    hasPolled = true;
    return call("write_stdin", { session_id: Number(process), yield_time_ms: 9000 });
  });
  await ask("codex", "Build the shop with $ship-it", [
    call("exec_command", { cmd: "build-shop 2", yield_time_ms: 250, login: false }),
    shell("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch\nEOF"),
    say("It fails."),
  ]);
  await ask("codex", "Now update the dependencies", [shell("git gc")], { args: ["fork", scanned()[0].session] });
  const entries = scanned();
  expect(hasPolled).toBe(true);
  expect(promptsOf(entries)).toEqual(["Build the shop with $ship-it", "Now update the dependencies"]);
  expect(told(entries)).toEqual([
    "skill ship-it: ok",
    "shell build-shop 2: failed",
    "write a.txt: ok",
    "shell git gc: ok",
  ]);
  expect(entries[0]).toMatchObject({ headless: true, branch: "main", answer: "It fails." });
  expect(stepsOf(entries)[1].errors).toEqual(["error: no compiler"]);
});

test("Gemini CLI: a failure, a refusal, an edit, an MCP call and a skill, and then a resumed session", async () => {
  const { ask, extend, home, write, server, scanned } = await prepared();
  extend(".gemini/settings.json", { mcpServers: { tracker: { command: "node", args: [server] } } });
  const rule =
    '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "git push"\ndecision = "deny"\npriority = 999\n';
  write(join(home, ".gemini/policies/push.toml"), rule);
  await ask("gemini", "Build the shop", [
    shell("build-shop"),
    shell("git push"),
    call("write_file", { file_path: "a.txt", content: "a" }),
    call("mcp_tracker_close_issue", {}),
    call("activate_skill", { name: "ship-it" }),
    say("It fails."),
  ]);
  await ask("gemini", "Now update the dependencies", [shell("git gc")], { args: ["-r", "latest"] });
  const entries = scanned();
  expect(promptsOf(entries)).toEqual(["Build the shop", "Now update the dependencies"]);
  expect(told(entries)).toEqual([
    ...["shell build-shop: failed", "shell git push: refused", "write a.txt: ok"],
    ...["mcp tracker/close_issue: failed", "skill ship-it: ok", "shell git gc: ok"],
  ]);
  expect(entries[0]).toMatchObject({ folder: "~/shop", answer: "It fails." });
});

test("OpenCode: the same, a fork and a skill as a command, with `opencode` as the only way into SQLite", async () => {
  const { ask, extend, env, home, server, scanned } = await prepared();
  extend(".config/opencode/opencode.json", {
    mcp: { tracker: { type: "local", command: ["node", server] } },
    permission: { bash: { "*": "allow", "git push": "deny" } },
  });
  await ask("opencode", "Build the shop", [
    shell("build-shop"),
    shell("git push"),
    call("write", { filePath: "a.txt", content: "a" }),
    call("tracker_close_issue", {}),
    say("It fails."),
  ]);
  await ask("opencode", "the cart", [shell("git gc")], { args: ["-c", "--fork", "--command", "ship-it"] });

  const bin = join(home, "few");
  mkdirSync(bin);
  for (const program of ["/usr/bin/git", join(home, "bin/opencode")])
    symlinkSync(program, join(bin, program.split("/").at(-1)));
  Object.assign(env, { PATH: bin, NODE_OPTIONS: "--no-experimental-sqlite" });
  const entries = scanned();
  expect(promptsOf(entries)).toEqual(["Build the shop", "the cart"]);
  expect(told(entries)).toEqual([
    ...["shell build-shop: failed", "shell git push: refused", "write a.txt: ok"],
    ...["mcp tracker/close_issue: failed", "shell git gc: ok"],
  ]);
  expect(entries).toMatchObject([{ answer: "It fails." }, { turns: [{ command: "ship-it" }] }]);
});

test("Claude Code: a command in the background, and output that is moved to a file", async () => {
  const { ask, addProgram, scanned } = await prepared();
  addProgram("test-shop", 'seq 20000; echo "Tests: 1 failed, 9 passed"');
  await ask("claude-code", "Build and test the shop", [
    call("Bash", { command: "build-shop 1", run_in_background: true }),
    shell("test-shop 2>&1 | cat; sleep 4"),
    say("Both fail."),
  ]);
  expect(told(scanned())).toEqual(["shell build-shop 1: failed", "shell test-shop: failed"]);
});
