import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { change } from "../support/release.ts";

const FOLDER = join(import.meta.dirname, "../../starters");
const NAMES = readdirSync(FOLDER).sort();

test.each(NAMES)("%s has three prompts that must load it, and three that must not", (name) => {
  const routing = readFileSync(join(FOLDER, name, "ROUTING.md"), "utf8");
  expect(routing).toMatch(/## Must load\n\n(?:- .+\n){3}\n## Must not load\n\n(?:- .+\n){3}$/);
});

test("none is added unless it is asked for", () => {
  const m = desk();
  expect(m.json("install", "--yes", "--host", "claude-code").starters).toEqual([]);
  expect(m.run("install", "--dry-run", "--host", "claude-code", "--starters")).toContain("+ hand-off-session");
  const { status, stderr } = m.attempt(["install", "--yes", "--host", "codex", "--starters", "hand-off"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("did you mean hand-off-session?")]);
  expect([m.list("skills"), m.has("../.codex")]).toEqual([[], false]);
});

test("all seven are linked, pass check with no remark, and tell a session nothing unasked", async () => {
  const m = desk();
  m.install("--host", "claude-code", "--starters");
  expect(m.json("check")).toEqual({
    passed: true,
    competing: [],
    contradicted: [],
    skills: NAMES.map((name) => expect.objectContaining({ name, status: "ok", notes: [] })),
  });
  expect(NAMES).toHaveLength(7);
  for (const name of NAMES) expect(m.list(`../.claude/skills/${name}`)).toEqual(["ROUTING.md", "SKILL.md"]);
  expect((await m.start())?.hookSpecificOutput?.additionalContext).toBeUndefined();
});

test("one that was edited, renamed or dismissed stays so at the next install, and undo takes one out", () => {
  const m = desk();
  const [edited, renamed, dismissed, undone] = NAMES;
  m.install("--host", "claude-code", "--starters", NAMES.slice(0, 4).join(", "));
  change(m, `skills/${edited}/SKILL.md`, "## Procedure", "My own words.\n\n## Procedure");
  m.run("rename", renamed, "mine");
  m.run("dismiss", dismissed);
  m.run("undo", undone, "--yes");
  expect(m.list("../.claude/skills").filter((name) => NAMES.includes(name))).toEqual([edited]);

  expect(m.install("--host", "claude-code", "--starters")).toContain(`restore ${dismissed}`);
  expect(m.list("skills")).toEqual([edited, "mine", ...NAMES.slice(3)].sort());
  expect(m.read(`../.claude/skills/${edited}/SKILL.md`)).toContain("My own words.");
});
