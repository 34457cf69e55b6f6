import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";

const ERROR = "Exit code 1\n> shop build\n\x1b[31merror\x1b[0m: Cannot  find module 'left-pad' in the workspace";

function withRecovery() {
  const m = desk();
  const more = "\n## When to use\nUse when `bun run build` fails with `Cannot find module … in the workspace`.";
  addDraft(m, "shop-fix-modules", { category: "error-recovery", steps: ["bun install"], more });
  addDraft(m, "shop-assets", { more: "\n## Pitfalls\n- `tag already exists`: run `git fetch --tags` first." });
  m.run("curate");
  const fail = (error, more = {}) =>
    m.fire({ hook_event_name: "PostToolUseFailure", tool_name: "Bash", error, ...more })?.hookSpecificOutput;
  return { m, fail };
}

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
