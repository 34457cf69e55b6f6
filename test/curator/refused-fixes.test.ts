import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addDraft, curated } from "../support/drafts.ts";
import { saveSessions } from "../support/transcript.ts";

// The handbook quotes no error that says "never", so this fix becomes a pitfall and not a trap.
const ERROR = "error: the price index was never built";
const FIX = "pnpm run gen:index";

/** A workflow, and a recovery that is also its pitfall. */
function mined() {
  const m = desk();
  function work(count, at) {
    const build = (session, index) => {
      session.prompt("refresh the catalog").run("pnpm run gen:catalog --strict");
      if (index % 2 === 0) session.fail("pnpm run verify:prices", ERROR).run(FIX);
      return session.run("pnpm run verify:prices").run("pnpm run gen:labels").reply("Done.");
    };
    saveSessions(m.home, count, build, { folder: m.project, at });
    m.run("scan");
  }
  work(8, "2026-12-01T09:00Z");
  const names = m.list("drafts").map((file) => file.slice(0, -3));
  const [fix, workflow] = [true, false].map((isFix) => names.find((name) => name.includes("-fix-") === isFix));
  const text = () => m.read(m.has(`skills/${workflow}`) ? `skills/${workflow}/SKILL.md` : `drafts/${workflow}.md`);
  const told = (command = "pnpm run verify:prices") =>
    m.fire({ hook_event_name: "PostToolUseFailure", tool_name: "Bash", error: ERROR, tool_input: { command } });
  expect(text()).toContain(FIX);
  return { m, fix, workflow, text, told, work };
}

test.each([
  ["dismissed as a draft", [], (m, fix) => m.run("dismiss", fix)],
  ["deleted as a draft", [], (m, fix) => rmSync(join(m.vault, `drafts/${fix}.md`))],
  ["dismissed as a skill", ["curate"], (m, fix) => m.run("dismiss", fix)],
  ["undone", ["curate"], (m, fix) => m.run("undo", fix)],
])("a fix that was %s is no pitfall, and no later scan brings it back", (_, before, turnDown) => {
  const { m, fix, workflow, text, told, work } = mined();
  for (const command of before) m.run(command);
  turnDown(m, fix);
  work(2, "2026-12-12T09:00Z");
  expect(text()).not.toContain(FIX);
  const head = m.git("rev-parse", "HEAD");
  m.run("scan");
  expect(m.git("rev-parse", "HEAD")).toBe(head);
  m.run("curate");
  expect(m.list("skills")).toEqual([workflow]);
  expect(text()).not.toContain(FIX);
  expect(told()).toBeUndefined();
});

test("a mined pitfall is told for the step that failed, and for no other step of its workflow", () => {
  const { m, workflow, told } = mined();
  m.run("promote", workflow);
  expect(told().hookSpecificOutput.additionalContext).toContain(FIX);
  expect(told("pnpm run gen:catalog --strict")).toBeUndefined();
});

test("a pitfall that the person took out of a skill is not merged into it again", () => {
  const m = desk();
  const more = "\n## Pitfalls\n- `the sprite sheet is stale`: run `make sprites`.\n";
  addDraft(m, "assets", { more });
  m.run("curate");
  m.write("skills/assets/SKILL.md", m.read("skills/assets/SKILL.md").replace(more, ""));
  addDraft(m, "assets-again", { steps: ["make assets"], more });
  expect(curated(m)).toEqual({ "assets-again": "hold" });
});
