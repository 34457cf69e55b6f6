import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHistory } from "../../src/capture/index.ts";
import { proposeUpdate } from "../../src/lifecycle/changes/update.ts";
import { driftOf } from "../../src/lifecycle/drift.ts";
import { observeMonth } from "../../src/lifecycle/use/observe.ts";
import { outlineOf } from "../../src/procedure/index.ts";
import { parseSkill } from "../../vault-schema/skill.ts";
import { saveSessions } from "../support/transcript.ts";

const PROCEDURE =
  "## Procedure\n1. Test: `npm test`\n2. Build: `npm run dist`\n3. Upload: `./scripts/upload.sh <target>`\n";
const FIX =
  "## When to use\nUse when a command fails with `Cannot find module '…/core'`.\n\n## Procedure\n1. Run `npm run dist`\n";

function observe(build, { body = PROCEDURE, category = "repeated-workflow", sessions = 1, applies = true } = {}) {
  const skill = parseSkill("skills/ship", {
    skill: `---\nname: ship\ndescription: Ship it.\nmetadata:\n  category: ${category}\n---\n${body}`,
  });
  const home = mkdtempSync(join(tmpdir(), "history-"));
  saveSessions(home, sessions, (session, day) => build(session, day));
  const entries = readHistory([join(home, ".claude", "projects")]);
  const since = "2026-11-01T00:00:00Z";
  const subject = {
    names: ["ship"],
    applies,
    since,
    until: undefined,
    told: [],
    lines: [],
    editions: [{ at: since, outline: outlineOf(skill) }],
  };
  return { ...observeMonth(entries, [subject])[0], entries, skill };
}

const load = (session) => session.prompt("ship it").skill("ship");
const steps = (session) => session.run("npm test").run("npm run dist").run("./scripts/upload.sh eu");

test.each([
  ["worked", "its steps pass", (s) => steps(load(s))],
  ["worked", "it was typed as a command", (s) => steps(s.slash("ship"))],
  ["worked", "a plugin brought it", (s) => steps(s.prompt("ship it").skill("team:ship"))],
  [
    "worked",
    "it was read over MCP",
    (s) => steps(s.prompt("ship it").mcp("wellworn", "read", { name: "skills/ship/SKILL.md" })),
  ],
  ["worked", "it was read with show", (s) => steps(s.prompt("ship it").run("wellworn show ship"))],
  ["worked", "its script passes", (s) => load(s).run("sh .claude/skills/ship/scripts/run.sh eu")],
  [
    "worked",
    "a failed step passes later",
    (s) => steps(load(s).fail("npm test", "FAIL cart.test.ts").edit("src/cart.ts")),
  ],
  ["no-op", "none of its steps run", (s) => load(s).edit("src/cart.ts")],
  ["no-op", "its steps ran only before it loaded", (s) => steps(s.prompt("ship it")).skill("ship")],
  [
    "misfired",
    "a step is left failing",
    (s) => load(s).run("npm test").fail("npm run dist", 'npm error Missing script: "dist"'),
  ],
  ["misfired", "a step is refused", (s) => load(s).run("npm test").refuse("./scripts/upload.sh eu")],
  [
    "misfired",
    "the person objects",
    (s) => steps(load(s)).reply("Done.").prompt("I didn't ask you to upload anything"),
  ],
  ["unknown", "its check finds faults in the code", (s) => load(s).fail("npm test", "FAIL cart.test.ts\n1 failed")],
  ["unknown", "it stops short of its last step", (s) => load(s).run("npm test").run("npm run dist")],
])("a use is judged %s when %s", (verdict, _, build) => {
  const { uses, byHand } = observe((session) => build(session).reply("Done."));
  expect(uses.map((use) => use.verdict)).toEqual([verdict]);
  expect(byHand).toEqual([]);
});

test("a failure in a task that is still going on is no misfire yet", () => {
  expect(observe((s) => load(s).fail("npm run dist", "Error: no space left")).uses[0].verdict).toBe("unknown");
});

test("a skill that loads in a project that it is not for, to no effect, has misfired", () => {
  expect(observe((s) => load(s).reply("Done."), { applies: false }).uses[0].verdict).toBe("misfired");
});

test("a failed load is no use", () => {
  const record = observe((s) =>
    s.prompt("ship it").tool("Skill", { skill: "ship" }, { content: "Unknown skill: ship", isError: true }),
  );
  expect([record.uses.length, record.failedLoads.length]).toEqual([0, 1]);
});

test("the workflow counts as done by hand across prompts, and a part of it does not", () => {
  const whole = observe((s) =>
    s
      .prompt("build it")
      .run("npm test")
      .run("npm run dist")
      .reply("Built.")
      .prompt("now upload the build")
      .run("./scripts/upload.sh eu"),
  );
  const part = observe((s) => s.prompt("upload").run("./scripts/upload.sh eu"));
  expect([whole.byHand.length, part.byHand.length]).toEqual([1, 0]);
});

test("a fix works when its error stays away, and misfires when it comes back", () => {
  const fails = (s) => s.fail("npm test", "Error: Cannot find module '@shop/core'");
  const fixed = (s) => fails(s.prompt("test it")).skill("ship").run("npm run dist");
  const options = { body: FIX, category: "error-recovery" };
  expect(observe((s) => fixed(s).run("npm test").reply("Done."), options)).toMatchObject({
    uses: [{ verdict: "worked" }],
    failures: [{ answered: true }],
  });
  expect(observe((s) => fails(fixed(s)).reply("No luck."), options).uses[0].verdict).toBe("misfired");
});

function updated(build, options = {}) {
  const record = observe((session, day) => build(session, day).reply("Done."), { sessions: 3, ...options });
  const drift = driftOf(record, undefined, 3);
  return drift && proposeUpdate(record.skill, drift, record.entries, "ship-update").text;
}

test("a new step gets a placeholder for what varied, and its place in the numbering", () => {
  const text = updated((s, day) =>
    load(s).run("npm test").run("npm run dist").run(`./scripts/stamp.sh 1.${day}.0`).run("./scripts/upload.sh eu"),
  );
  expect(text).toMatch(/\n3\. .*`\.\/scripts\/stamp\.sh <version>`\n4\. Upload: `\.\/scripts\/upload\.sh <target>`\n/);
});

test("a renamed script is noticed in runs by hand too", () => {
  const text = updated((s) => s.prompt("ship it").run("npm test").run("npm run bundle").run("./scripts/upload.sh eu"));
  expect(text).toContain("2. Build: `npm run bundle`\n");
});

test("a step that uses keep leaving out is dropped, and an option that they keep adding is taken up", () => {
  const text = updated((s) => load(s).run("npm run dist -- --minify").run("./scripts/upload.sh eu"));
  expect(text).toContain("## Procedure\n1. Build: `npm run dist -- --minify`\n2. Upload");
});

test("steps in one code block are edited as lines", () => {
  const body = "## Steps\n\n```sh\nnpm test\nnpm run dist\n./scripts/upload.sh eu\n```\n";
  const text = updated(
    (s) => load(s).run("npm test").run("make notes").run("npm run bundle").run("./scripts/upload.sh eu"),
    { body },
  );
  expect(text).toContain("```sh\nnpm test\nmake notes\nnpm run bundle\n./scripts/upload.sh eu\n```");
});

test("nothing is proposed for edits to the code, or for what only some runs do", () => {
  expect(
    updated((s, day) =>
      steps(
        load(s)
          .edit("src/cart.ts")
          .run(day === 1 ? "ls" : "make notes"),
      ),
    ),
  ).toBeUndefined();
});
