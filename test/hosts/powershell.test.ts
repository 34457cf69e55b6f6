// Claude Code's PowerShell tool with a real pwsh: its calls become steps, and the skill's commands run in it again.
import { existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { parseEpisode } from "../../vault-schema/ledger-entry.ts";
import { told } from "../capture/readers/sessions.ts";
import { scansEnded } from "../support/connected.ts";
import { call, say } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

function installedPwsh() {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "pwsh"))
    .find(existsSync);
  if (!found) throw new Error("these tests need PowerShell 7: put `pwsh` on the PATH");
  return realpathSync(found);
}

async function withPowerShell() {
  const station = await workstation();
  const pwsh = installedPwsh();
  Object.assign(station.env, {
    CLAUDE_CODE_USE_POWERSHELL_TOOL: "1",
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  });
  station.addProgram("pwsh", `exec '${pwsh}' "$@"`);
  const session = (prompt, commands) =>
    station.ask("claude-code", prompt, [...commands.map((command) => call("PowerShell", { command })), say("Done.")], {
      args: ["PowerShell"],
    });
  return { ...station, session };
}

test("each command of a call gets its own outcome, and a secret stays out of the ledger", async () => {
  const station = await withPowerShell();
  station.addProgram("build-shop", 'echo "error: no compiler"; exit 3');
  station.addProgram("catalog", 'echo "$1 ok"');
  await station.session("Build the shop", [
    "Get-ChildItem -Recurse | Select-Object -First 5",
    "build-shop piped 2>&1 | Select-Object -Last 5",
    "build-shop first; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }; catalog unreached",
    'build-shop printed; Write-Output "finished"',
    "$env:SHOP_TOKEN = 'sunflower'; catalog render `\n  --strict",
    "'x' | Set-Content notes.txt",
  ]);
  expect(station.json("scan").skipped).toEqual({});
  const path = station
    .git("ls-files", "ledger")
    .split("\n")
    .find((one) => /\d{4}-\d\d\//.test(one));
  expect(told([parseEpisode(path, station.read(path))])).toEqual([
    "shell build-shop piped: failed",
    "shell build-shop first: failed",
    "shell catalog unreached: unknown",
    "shell build-shop printed: failed",
    "shell $env:SHOP_TOKEN='<redacted:token>'; catalog render --strict: ok",
    "write notes.txt: ok",
  ]);
}, 300_000);

test("three sessions become a skill whose commands do the same work in pwsh", async () => {
  const station = await withPowerShell();
  const log = join(station.home, "catalog.log");
  station.addProgram("catalog", `echo "$ROUND|$*" >> '${log}'`);
  station.run("install", "--yes", "--host", "claude-code");
  const workflow = [
    "$env:ROUND = 'up'; catalog generate-prices",
    "catalog render --title 'Dana''s' | Out-Null",
    "catalog verify",
  ];
  for (const prompt of [
    "Refresh the price catalog",
    "Please refresh the price catalog again",
    "Refresh the price catalog for spring",
  ]) {
    rmSync(log, { force: true });
    await station.session(prompt, workflow);
    await scansEnded(station.vault);
  }
  const done = readFileSync(log, "utf8");
  const { requests } = await station.session("Hello", []);
  await scansEnded(station.vault);
  const skill = station.list("skills").find((name) => !name.endsWith("-handbook"));
  const text = station.read(`skills/${skill}/SKILL.md`);
  expect(requests[0].text).toContain(skill);
  expect(text).toContain("Needs PowerShell");
  expect(text).not.toMatch(/run\.sh|platforms/);

  rmSync(log);
  for (const [, command] of text.matchAll(/^\d\. .*`([^`]+)`$/gm))
    await station.exec("pwsh", ["-NoProfile", "-Command", command]);
  expect(readFileSync(log, "utf8")).toBe(done);
}, 300_000);
