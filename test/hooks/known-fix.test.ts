import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addDraft, commitAsCurator, curated } from "../support/drafts.ts";
import { reused } from "../support/reused.ts";
import { saveSessions } from "../support/transcript.ts";

const ERROR = "Exit code 1\n> shop build\n\x1b[31merror\x1b[0m: Cannot  find module 'left-pad' in the workspace";

const withRecovery = reused(() => {
  const m = desk();
  const more = "\n## When to use\nUse when `bun run build` fails with `Cannot find module … in the workspace`.";
  addDraft(m, "shop-fix-modules", { category: "error-recovery", steps: ["bun install"], more });
  addDraft(m, "shop-assets", { more: "\n## Pitfalls\n- `tag already exists`: run `git fetch --tags` first." });
  m.run("curate");
  const fail = (error, more = {}) =>
    m.fire({ hook_event_name: "PostToolUseFailure", tool_name: "Bash", error, ...more })?.hookSpecificOutput;
  return { m, fail };
});

test("a known error gets its fix once per session, and a subagent hears it too", () => {
  const { fail } = withRecovery();
  expect(fail(ERROR, { session_id: "one" })).toEqual({
    hookEventName: "PostToolUseFailure",
    additionalContext: expect.stringMatching(/shop-fix-modules:\nRun `bun install`$/),
  });
  expect(fail(ERROR, { session_id: "one" })).toBeUndefined();
  expect(fail(ERROR, { session_id: "one", agent_id: "a" })).toBeDefined();
  expect(fail(`${"noise\n".repeat(500_000)}${ERROR}`)).toBeDefined();
  expect(fail("fatal: tag already exists").additionalContext).toContain("git fetch --tags");
});

test("nothing is said for another error, tool or project, or after a revert", () => {
  const { m, fail } = withRecovery();
  expect(fail("Exit code 1\n$ bun run build\nCannot find module 'x'\nnothing in the workspace")).toBeUndefined();
  expect(fail(ERROR, { tool_name: "Read" })).toBeUndefined();
  expect(fail(ERROR, { is_interrupt: true })).toBeUndefined();
  expect(fail(ERROR, { cwd: m.addProject("blog") })).toBeUndefined();
  m.git("revert", "--no-edit", m.git("log", "--format=%H", "--grep=^promote: shop-fix-modules"));
  expect(fail(ERROR)).toBeUndefined();
});

test("a fix is told only for its own command, behind wrappers, cd and pipes", () => {
  const { fail } = withRecovery();
  const isTold = (command, error = ERROR) => fail(error, { tool_input: { command } }) !== undefined;
  const own = [
    "cd web && CI=1 timeout 60 bun run build 2>&1 | tail -5",
    "acme-env exec . bun run build",
    "sh -c 'bun run build'",
  ];
  expect(own.filter((command) => !isTold(command))).toEqual([]);
  const others = [
    "bun run lint",
    "cat build.log; false",
    "echo bun run build && make docs",
    "grep 'bun run build' notes",
  ];
  expect(others.filter((command) => isTold(command))).toEqual([]);
  expect(isTold("git tag v1", "fatal: tag already exists")).toBe(true);
});

test("the fix of a stale skill is withheld until the skill is mended", async () => {
  const m = desk();
  saveSessions(m.home, 1, (session) => session.prompt("build it").run("make").reply("Done."), { folder: m.project });
  m.write("../shop/README.md", "Shop\n");
  const more = "\n## When to use\nUse when a command fails with `the lock is out of date`.";
  addDraft(m, "shop-unlock", { category: "error-recovery", status: "approved", steps: ["./scripts/unlock.sh"], more });
  m.install();
  await m.start();
  const fail = () =>
    m.fire({ hook_event_name: "PostToolUseFailure", tool_name: "Bash", error: "the lock is out of date" });
  expect(fail()).toBeUndefined();
  m.write("../shop/scripts/unlock.sh", "true\n");
  m.attempt(["check"]);
  expect(fail()).toBeDefined();
});

test("a risky pitfall is told only if it was in the text that the person approved", () => {
  const m = desk();
  const pitfall = (error, branch) => `- \`${error}\`: run \`git push --force origin ${branch}\`.\n`;
  const told = (error) => m.fire({ hook_event_name: "PostToolUseFailure", tool_name: "Bash", error });
  addDraft(m, "ship", { status: "approved", more: `\n## Pitfalls\n${pitfall("the preview is behind", "preview")}` });
  m.run("curate");
  const later = pitfall("the trunk is behind", "main");
  addDraft(m, "ship-again", { steps: ["make ship"], more: `\n## Pitfalls\n${later}` });
  expect(curated(m)).toEqual({ "ship-again": "hold" });
  m.write("skills/ship/SKILL.md", m.read("skills/ship/SKILL.md") + later);
  commitAsCurator(m, "merge: ship-again");
  m.run("curate");
  expect(told("the preview is behind")).toBeDefined();
  expect(told("the trunk is behind")).toBeUndefined();
  m.run("pin", "ship");
  expect(told("the trunk is behind")).toBeDefined();
});

test("what another build found fit to tell is not told until this one has judged it", () => {
  const { m, fail } = withRecovery();
  m.write(".live/.index.json", m.read(".live/.index.json").replace(/"build-\w+"/g, '"build-other"'));
  expect(fail(ERROR)).toBeUndefined();
  m.run("curate");
  expect(fail(ERROR)).toBeDefined();
});
