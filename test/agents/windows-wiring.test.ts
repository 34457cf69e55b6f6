// What `install` writes on Windows, run by the real shells that hosts use there.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { hookAdditions } from "../../src/agents/wiring/hooks.ts";
import { statusLineAdditions } from "../../src/agents/wiring/status-line.ts";
import { findProgram } from "../../src/hosts/find-program.ts";
import { scratch } from "../capture/readers/sessions.ts";

const THEIRS = `echo "it's $PWD"`;
const PWSH = findProgram("pwsh");

function awkwardProgram() {
  const folder = join(scratch(), "Program Files (x86)", "O'Neil’s $HOME & `é;@,");
  mkdirSync(join(folder, "dist"), { recursive: true });
  symlinkSync(process.execPath, join(folder, "node"));
  for (const script of ["wellworn-hook.cjs", "status-line.worker.js"])
    writeFileSync(join(folder, "dist", script), "console.log(JSON.stringify(process.argv.slice(2)))");
  return { node: join(folder, "node"), folder, vault: join(folder, "my vault") };
}

function onWindows(work) {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  try {
    return work();
  } finally {
    platform.mockRestore();
  }
}

function wired(additions, host, program, before = "{}") {
  const settings = { guards: {}, hosts: { statusline: true } };
  return onWindows(() => {
    const [{ add, remove }] = additions({ connection: { host, folder: "/host" }, program, settings });
    const text = add(before);
    expect([add(text), remove(text)]).toEqual([text, before]);
    return JSON.parse(text);
  });
}

function expectToStart(shell, options, hosts) {
  const program = awkwardProgram();
  const hooks = hosts.map((host) => wired(hookAdditions, host, program).hooks.SessionStart[0].hooks[0].command);
  const theirs = JSON.stringify({ statusLine: { type: "command", command: THEIRS } });
  const lines = [...hooks, wired(statusLineAdditions, "claude-code", program, theirs).statusLine.command];
  // Gemini CLI would put the variable's value there.
  expect(lines.join()).not.toContain("$HOME");
  const env = { HOME: scratch(), POWERSHELL_TELEMETRY_OPTOUT: "1" };
  const { stdout, stderr } = spawnSync(shell, [...options, lines.join("\n")], { env, encoding: "utf8" });
  expect(stderr).toBe("");
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([
    ...hosts.map((host) => ["--host", host, "--vault", program.vault]),
    ["--vault", program.vault, "--after-base64", btoa(THEIRS)],
  ]);
}

test.skipIf(!PWSH)("every host's hooks and the status line start in PowerShell, whatever their paths hold", () => {
  expectToStart(PWSH, ["-NoProfile", "-NonInteractive", "-Command"], ["claude-code", "codex", "gemini"]);
});

test("Claude Code's start in Git Bash too", () => {
  expectToStart("/bin/bash", ["-c"], ["claude-code"]);
});

test("a hook that only Git Bash could start is replaced in its place", () => {
  const program = { node: "C:\\Program Files\\nodejs\\node.exe", folder: "C:/pkg", vault: "C:\\vault" };
  const args = "C:/pkg/dist/wellworn-hook.cjs --host claude-code --vault C:/vault";
  const withStop = (node) => ({
    hooks: { Stop: [{ hooks: [{ type: "command", command: `${node} ${args}`, timeout: 10 }] }] },
  });
  const target = {
    connection: { host: "claude-code", folder: "/host" },
    program,
    settings: { guards: {} },
    events: ["stop"],
  };
  const text = onWindows(() =>
    hookAdditions(target)[0].add(JSON.stringify(withStop('"C:/Program Files/nodejs/node.exe"'))),
  );
  expect(JSON.parse(text)).toEqual(withStop("C:/Program' 'Files/nodejs/node.exe"));
});
