import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addDraft, daysAgo } from "../support/drafts.ts";
import { addHandbook, TESTS, TRAP } from "../support/live-handbook.ts";
import { transcript } from "../support/transcript.ts";

const contextOf = (reply) => reply?.hookSpecificOutput?.additionalContext;
const FAILURE = { hook_event_name: "PostToolUseFailure", tool_name: "Bash", error: "error: sprite sheet is missing" };

function addRule(m, name, rule) {
  m.write(
    `drafts/${name}.md`,
    `---\nname: ${name}\ndescription: A rule.\ncategory: domain-pattern\nstatus: approved\n---\n## Procedure\n${rule}\n`,
  );
}

test("a session gets its project's handbook, the one for every project and the rules, each thing once and with no asides", async () => {
  const m = desk();
  addHandbook(m, {
    commands: [`${TESTS} %%ask Sam%%`],
    traps: [TRAP],
    rules: ["Ask [[people/Kim|the owner]] first. <!-- why -->", "Use pnpm, not npm. %%", "Hidden", "too %%"],
  });
  addHandbook(m, { traps: [TRAP.text, "Do not page through `gh pr diff`."] }, null);
  addHandbook(m, { rules: ["Write in Dutch."] }, "blog");
  addRule(m, "use-pnpm", "Use pnpm, not npm.");
  addRule(m, "be-brief", "Keep commit subjects short.");
  const expected = `This project's handbook, kept by Wellworn from earlier sessions:
Commands:
- ${TESTS}
Traps:
- ${TRAP.text}
Rules:
- Ask the owner first.
- Use pnpm, not npm.

The user's handbook for every project:
Traps:
- Do not page through \`gh pr diff\`.

Standing rules from the user's earlier corrections, kept by Wellworn:
- Keep commit subjects short.`;
  const session = { session_id: "one" };
  const subagent = (agent_id) => contextOf(m.fire({ hook_event_name: "SubagentStart", ...session, agent_id }));
  expect(contextOf(await m.start(session))).toBe(expected);
  expect(contextOf(await m.start({ ...session, source: "compact" }))).toBe(expected);
  expect([subagent("a"), subagent("a")]).toEqual([expected, undefined]);
  // The briefing is out of date now, and a subagent does not wait for the curator.
  addDraft(m, "shop-ready");
  expect([subagent("b"), m.has("skills/shop-ready")]).toEqual([expected, false]);
});

test("an overlong handbook is cut at whole lines, and a risky line that a curator added is not told", async () => {
  const m = desk();
  const lines = Array.from(
    { length: 60 },
    (_, n) => `Build part ${n} of the catalogue with its own target: \`make part-${n}\``,
  );
  addHandbook(m, { commands: [{ text: "Publish: `git push --force`", steps: ["git push --force"] }, ...lines] });
  const items = contextOf(await m.start()).match(/^- .*/gm);
  expect(items).toEqual(lines.slice(0, items.length).map((line) => `- ${line}`));
  expect(items.join("\n").length).toBeGreaterThan(1900);
  expect(items.join("\n").length).toBeLessThanOrEqual(2000);
});

test("what a project's file says is told only to the hosts that do not read that file", async () => {
  const m = desk();
  addHandbook(m, { commands: [TESTS], rules: ["Use `pnpm`, not `npm`."] });
  const hears = async (host) => contextOf(await m.start({}, { host })).includes("pytest");
  expect([await hears("codex"), await hears("claude-code")]).toEqual([true, true]);
  m.write(join(m.project, "AGENTS.md"), "In `api/`, test with `uv run pytest`.\nUse `npm`, not `pnpm`.\n");
  m.write(join(m.project, "CLAUDE.md"), "Be brief.\n");
  expect([await hears("codex"), await hears("claude-code")]).toEqual([false, true]);
  m.write(join(m.project, "CLAUDE.md"), "@AGENTS.md\n");
  expect(await hears("claude-code")).toBe(false);
});

test("a line that was written into AGENTS.md and has left the handbook still reaches a host that does not read it", async () => {
  const m = desk();
  transcript({ folder: m.project }).prompt("Build it").run("make").reply("Done.").save(m.home);
  m.run("scan");
  addHandbook(m, { commands: [TESTS] });
  m.run("handbook", "--project", "shop", "--write", "--yes");
  addHandbook(m, { rules: ["Be brief."] });
  expect(contextOf(await m.start({}, { host: "gemini" }))).toContain(TESTS);
  m.write(join(m.project, "AGENTS.md"), "Nothing.\n");
  expect(contextOf(await m.start({}, { host: "gemini" }))).not.toContain(TESTS);
});

test("a trap that strikes all the same gets its cure once, for its own command, until its line is deleted", () => {
  const m = desk();
  addHandbook(m, { traps: [TRAP] });
  const fail = (session_id, command = "make assets") =>
    contextOf(m.fire({ ...FAILURE, session_id, tool_input: { command } }));
  expect(fail("one")).toMatch(/shop-handbook:\nRun `make sprites`$/);
  expect([fail("one"), fail("two", "npm test")]).toEqual([undefined, undefined]);
  const path = "skills/shop-handbook/SKILL.md";
  m.write(path, m.read(path).replace(TRAP.text, "Be brief."));
  expect(fail("three")).toBeUndefined();
});

test("an install from before subagents were told gains that hook, and one that the person then removes stays away", async () => {
  const m = desk();
  m.install();
  const [settings, record] = [join(m.home, ".claude/settings.json"), ".git/wellworn/connections.json"];
  const whole = m.read(settings);
  const without = (path, key) =>
    m.write(
      path,
      JSON.stringify(JSON.parse(m.read(path)), (name, value) => (name === key ? undefined : value), 2),
    );
  without(settings, "SubagentStart");
  without(record, "events");
  await m.start();
  expect(JSON.parse(m.read(settings))).toEqual(JSON.parse(whole));
  without(settings, "SubagentStart");
  await m.start();
  expect(m.read(settings)).not.toContain("SubagentStart");
});

function work(m, session, at, build) {
  build(transcript({ folder: m.project, session, at }).prompt("Pack the assets"))
    .reply("Done.")
    .save(m.home);
}
const strikes = (s) => s.fail("make assets", FAILURE.error);
const recovers = (s) => strikes(s).run("make sprites").run("make assets");

test("a fix that was told, taken and worked is a use and earns trust, and one that nobody was told answers nothing", () => {
  const m = desk();
  m.write(join(m.project, "Makefile"), "assets:\nsprites:\n");
  const { text: _, ...recovery } = TRAP;
  addDraft(m, "shop-sprites", recovery);
  m.run("curate");
  const sessions = { a: recovers, b: recovers, c: recovers, ignored: strikes, untold: recovers };
  for (const [index, [session, build]] of Object.entries(sessions).entries()) {
    if (session !== "untold") m.fire({ ...FAILURE, session_id: session });
    work(m, session, new Date(Date.now() + (index + 1) * 60_000), build);
  }
  m.run("scan");
  m.run("curate");
  const { failures, skills } = m.json("report", "shop-sprites");
  expect(failures).toEqual({ known: 5, answered: 3 });
  expect(skills[0]).toMatchObject({
    trust: "trusted",
    verdicts: { worked: 3, misfired: 0 },
    byHand: [{ session: "untold" }],
  });
});

test("the report gives each trap's strikes per session before and after it went live, and counts followed lines as uses", async () => {
  const m = desk();
  const refusal = {
    text: "Do not run `gh pr merge --admin`: a hook here refuses it.",
    category: "error-recovery",
    pattern: '["refused gh pr merge --admin"]',
    steps: [],
  };
  addHandbook(m, { commands: [{ text: "Bundle: `make bundle`", steps: ["make bundle"] }], traps: [TRAP, refusal] });
  await m.start({ session_id: "told" });
  work(m, "a", daysAgo(9), (s) => strikes(strikes(s)).refuse("gh pr merge 4 --admin").refuse("gh pr merge 4"));
  work(m, "b", daysAgo(8), (s) => s.run("make assets 2>&1 | tail -3", FAILURE.error).run("make lint"));
  work(m, "told", new Date(Date.now() + 60_000), (s) => s.run("make bundle"));
  work(m, "untold", new Date(Date.now() + 120_000), (s) => recovers(s).run("make bundle"));
  m.run("scan");
  const { traps, skills, failures } = m.json("report", "shop-handbook");
  expect(traps).toMatchObject([
    { line: TRAP.text, before: { sessions: 2, perSession: 1.5 }, after: { sessions: 2, perSession: 0.5 } },
    { line: refusal.text, before: { strikes: 1 }, after: { strikes: 0 } },
  ]);
  expect([skills[0].uses, failures.answered]).toMatchObject([[{ session: "told", verdict: "worked" }], 0]);
  expect(m.run("report")).toContain("1.50 a session (3 in 2) before; 0.50 a session (1 in 2) after");
});
