import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { logFailure, readLog } from "../../src/agents/hook-log.ts";
import { desk, scansEnded } from "../support/connected.ts";
import { saveSessions } from "../support/transcript.ts";
import { COLD } from "../support/warm-node.ts";

test("many stops at once capture each episode once, and leave no process or request", async () => {
  const m = desk(COLD);
  m.install();
  const paths = saveSessions(m.home, 3, (session, day) =>
    session.prompt(`Build part ${day}`).run("make build").reply("Built."),
  );
  for (const transcript_path of [...paths, ...paths])
    expect(m.fire({ hook_event_name: "Stop", transcript_path })).toBeUndefined();
  await scansEnded(m.vault);
  expect(m.json("status").episodes).toBe(3);
  expect(m.subjects().filter((subject) => subject.includes("episode"))).toHaveLength(1);
  expect([m.list(".git/wellworn/scan-requests"), m.has(".git/wellworn/hooks.log")]).toEqual([[], false]);
});

test("input that is empty, huge or garbled, or that names nothing real, does not disturb the session", async () => {
  const m = desk();
  const inputs = ["", "{", "null", "[1]", "\0\xff", '{"hook_event_name":"toString"}', "x".repeat(40_000_000)];
  for (const input of inputs) {
    expect(m.attempt(["hook"], { input })).toMatchObject({ status: 0, stdout: "", stderr: "" });
  }
  expect(m.fire({ hook_event_name: "Stop", cursor_version: "2" })).toBeUndefined();
  await scansEnded(m.vault);
  expect(m.has(".")).toBe(false);
  for (const transcript_path of ["/no/such/file.jsonl", m.home, 7])
    m.fire({ hook_event_name: "Stop", transcript_path });
  expect(await m.start({ cwd: "/no/such/folder", session_id: {} })).toBeUndefined();
  expect([m.json("status").episodes, m.has(".git/wellworn/hooks.log")]).toEqual([0, false]);
});

test("a vault that cannot be used is left alone", async () => {
  const m = desk(COLD);
  m.write("notes.txt", "not a vault");
  expect(await m.start()).toBeUndefined();
  expect(m.list(".")).toEqual(["notes.txt"]);
  expect(
    m.fire({ hook_event_name: "SessionStart" }, { args: ["--vault", join(m.vault, "notes.txt/below")] }),
  ).toBeUndefined();
});

test("at its deadline a scan is ended with the child that it hangs on", async () => {
  const m = desk();
  const [deadline, log] = [resolve(import.meta.dirname, "../../src/hooks/deadline.ts"), join(m.home, "log")];
  const script = `require(${JSON.stringify(deadline)}).setDeadline(300, ${JSON.stringify(log)});
    require("child_process").spawnSync(process.execPath, ["-e", "setTimeout(() => {}, 600_000)"], { stdio: "inherit" });`;
  // The child shares the pipes, so they close only once it has gone too.
  const [, signal] = await once(spawn(process.execPath, ["-e", script], { detached: true }), "close");
  expect([signal, m.read(log)]).toEqual(["SIGKILL", expect.stringContaining("stopped at its deadline")]);
});

test("the log is redacted, and keeps the newest lines within its bound", async () => {
  const m = desk();
  m.run("curate");
  const [vault, token] = [{ dir: m.vault }, `ghp_${"a1B2c3".repeat(6)}`];
  for (let count = 1; count <= 300; count++)
    await logFailure(vault, "scan", `${count} ${token} ${"long ".repeat(400)}`);
  expect(statSync(join(m.vault, ".git/wellworn/hooks.log")).size).toBeLessThanOrEqual(64 * 1024);
  expect(readLog(vault).at(-1)).toContain("scan: 300 <redacted:");
});
