import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judgeClosing, judgeCommit } from "../../src/hooks/claim-gate.lazy.ts";
import { desk, skipDays } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { transcript } from "../support/transcript.ts";

const wiredIn = (m, file) => Object.keys(JSON.parse(m.read(join(m.home, file))).hooks).sort();
const doctorOf = (m) => JSON.parse(m.attempt(["doctor", "--json"]).stdout).filter(({ found }) => /guards/.test(found));

function turnOn(guard) {
  const m = desk();
  m.run("config", `guards.${guard}`, "true");
  return m;
}

test("a guard adds hooks only while it is on, and doctor tells when the two differ", () => {
  const m = desk();
  const hosts = ["claude-code", "codex", "gemini", "opencode"].flatMap((host) => ["--host", host]);
  const files = [".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json"];
  m.install(...hosts);
  const before = m.snapshot();
  expect(files.map((file) => wiredIn(m, file))).toEqual([
    ["PostToolUseFailure", "SessionStart", "Stop", "SubagentStart"],
    ["SessionStart", "Stop", "SubagentStart"],
    ["AfterAgent", "SessionStart"],
  ]);
  m.run("config", "guards.claims", "true");
  const unwired = { state: "fail", found: "guards.claims is on, and its hooks are not wired." };
  expect(doctorOf(m)).toMatchObject([unwired, unwired, unwired, unwired]);
  m.install(...hosts);
  expect(doctorOf(m)).toEqual([]);
  expect(wiredIn(m, files[0])).toEqual(["PostToolUseFailure", "PreToolUse", "SessionStart", "Stop", "SubagentStart"]);
  m.run("config", "guards.claims", "false");
  expect(doctorOf(m)[0]).toMatchObject({ state: "note", found: expect.stringContaining("is off") });
  m.install(...hosts);
  const kept = (snapshot) => Object.entries(snapshot).filter(([path]) => !path.endsWith("-backup"));
  expect(kept(m.snapshot())).toEqual(kept(before));
});

test("the gate blocks once for a figure, ten times in a session, and not at all when it is off", () => {
  const m = turnOn("claims");
  const transcript_path = transcript().prompt("Import the orders").run("import", "412 rows").save(m.home);
  const command = (count) => `git commit -m "Import ${count} rows"`;
  const commit = (count, session_id = "one") =>
    m.fire({ hook_event_name: "PreToolUse", session_id, transcript_path, tool_input: { command: command(count) } });
  const stop = (count) =>
    m.fire({ hook_event_name: "Stop", session_id: "one", transcript_path, last_assistant_message: `${count} rows.` });
  expect(stop(412)).toBeUndefined();
  expect(stop(731)).toEqual({ decision: "block", reason: expect.stringMatching(/"731 rows".*\nTo clear it/) });
  expect([stop(731), commit(731)]).toEqual([undefined, undefined]);
  const decisions = Array.from({ length: 10 }, (_, more) => commit(841 + more)?.hookSpecificOutput.permissionDecision);
  expect(decisions).toEqual([...Array(9).fill("deny"), undefined]);
  expect(commit(731, "two")).toBeDefined();
  m.run("config", "guards.claims", "false");
  expect(commit(731, "three")).toBeUndefined();
}, 120_000);

test("a closing message that the host withholds is judged although it is written only after the hook began", async () => {
  const m = turnOn("claims");
  const session = transcript().prompt("Import the orders").run("import", "412 rows");
  const call = { vault: { dir: m.vault }, host: "claude-code", session: "one", input: {} };
  const judged = judgeClosing({ ...call, transcript: session.save(m.home) }, undefined);
  session.reply("731 rows.").save(m.home);
  expect((await judged).refusal).toContain('"731 rows"');
});

test("a commit is judged although the host creates its transcript only after the hook began", async () => {
  const m = turnOn("claims");
  const written = transcript().prompt("Import the orders").run("import", "412 rows").save(m.home);
  const late = join(m.home, "late.jsonl");
  const call = { vault: { dir: m.vault }, host: "claude-code", session: "one", input: {}, transcript: late };
  const judged = judgeCommit(call, 'git commit -m "Import 731 rows"');
  renameSync(written, late);
  expect((await judged).refusal).toContain('"731 rows"');
});

test("the gate lets the work through when it cannot judge", () => {
  const m = turnOn("claims");
  const tool_input = { command: 'git commit -m "Import 731 rows"' };
  for (const transcript_path of [undefined, join(m.home, "missing.jsonl"), m.home]) {
    expect(m.fire({ hook_event_name: "PreToolUse", transcript_path, tool_input })).toBeUndefined();
  }
  expect(m.read(".git/wellworn/hooks.log")).toContain("EISDIR");
  const transcript_path = join(m.home, "other.jsonl");
  m.write(transcript_path, '{"format": "of tomorrow"}\nbroken\n');
  expect(m.fire({ hook_event_name: "PreToolUse", transcript_path, tool_input })).toBeUndefined();
});

test("a long prompt is told of the skills that match it, cold ones too, at most every twenty minutes", () => {
  const m = turnOn("reminders");
  addDraft(m, "refresh-price-catalog", { steps: ["shopctl export"] });
  addDraft(m, "rotate-signing-keys", { steps: ["keyctl renew"] });
  m.run("promote", "refresh-price-catalog", "rotate-signing-keys");
  const ask = (prompt, more = {}) =>
    m.fire({ hook_event_name: "UserPromptSubmit", session_id: "one", prompt, ...more })?.hookSpecificOutput
      .additionalContext;
  const prompt = "Before the spring sale begins, please refresh the price catalog for us";
  expect(ask("Refresh the price catalog")).toBeUndefined();
  expect(ask("The price in the cart is wrong whenever a coupon has been applied twice")).toBeUndefined();
  expect(ask(`<task-notification>${prompt}</task-notification>`)).toBeUndefined();
  expect(ask(prompt, { cwd: m.addProject("blog") })).toBeUndefined();
  expect(ask(prompt).split("\n").slice(1)).toEqual([expect.stringMatching(/^- refresh-price-catalog: (?!.*SKILL)/)]);
  expect(ask(prompt)).toBeUndefined();
  m.run("tier", "refresh-price-catalog", "cold");
  skipDays(m, 21 / 60 / 24);
  expect(ask(prompt)).toContain(join(m.vault, "skills/refresh-price-catalog/SKILL.md"));
});

test("every twelfth edit asks for a candidate, counting shell writes and no other command", () => {
  const m = turnOn("reminders");
  const use = (tool_name, command, more = {}) =>
    m.fire({ hook_event_name: "PostToolUse", session_id: "one", tool_name, tool_input: { command }, ...more });
  const edits = (count) => Array.from({ length: count }, () => use("Edit")).filter(Boolean);
  expect(edits(10)).toEqual([]);
  for (const command of ["ls 2>/dev/null", "make > /tmp/out", "grep '>' a", "sed -i s/a/b/ cart.ts"]) {
    expect(use("Bash", command)).toBeUndefined();
  }
  expect(use("Bash", "cat > cart.ts <<EOF\nEOF").hookSpecificOutput.additionalContext).toContain("★ Skill candidate:");
  expect(edits(11)).toEqual([]);
  expect(use("Edit", undefined, { agent_id: "a" })).toBeUndefined();
  expect(edits(2)).toHaveLength(1);
}, 120_000);
