import { expect, test } from "vitest";
import { addDraft, curated } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { reused } from "../support/reused.ts";

const STEPS = ["bun run verify", 'git commit -m "<message>"'];
const PITFALL = "\n## Pitfalls\n- `Could not locate turbo`: run `bun install` (fixed it 2 of 2 times).\n";

const withSkill = reused((options = {}) => {
  const m = machine();
  addDraft(m, "commit", { steps: STEPS, ...options });
  m.run("curate");
  return m;
});

test("a draft with a skill's steps adds its pitfalls to the skill, once, and is archived", () => {
  const m = withSkill();
  addDraft(m, "twin", { steps: ["git status", "bun run verify", 'git commit -m "<text>"'], more: PITFALL });
  expect(curated(m)).toEqual({ twin: "merge" });
  addDraft(m, "triplet", { steps: STEPS, more: PITFALL.replace("2 of 2", "5 of 6") });
  expect(curated(m)).toEqual({ triplet: "merge" });
  expect(m.read("skills/commit/SKILL.md").match(/Could not locate turbo/g)).toHaveLength(1);
  expect(m.list("archive")).toEqual(["triplet.md", "twin.md"]);
});

test("with no steps to compare, four shared keywords make a duplicate and three do not", () => {
  const rule = { steps: [], category: "domain-pattern" };
  const m = withSkill({ ...rule, description: "Store invoice totals as integer cents." });
  addDraft(m, "four", { ...rule, description: "Use integer cents for invoice totals." });
  addDraft(m, "three", { ...rule, description: "Store invoice totals quickly.", confidence: 60 });
  expect(curated(m)).toEqual({ four: "merge", three: "keep" });
});

test.each([
  ["change its procedure", { steps: [...STEPS, "git push"] }],
  ["change its procedure", { steps: STEPS.toReversed() }],
  ["add a risk", { steps: STEPS, more: "\n## Pitfalls\n- If it is slow: `git commit --no-verify`\n" }],
  ["drop text that a person wrote", { steps: STEPS, more: "\n## Notes\nNever on a Friday.\n" }],
])("a duplicate is held when merging would %s", (obstacle, options) => {
  const m = withSkill();
  addDraft(m, "commit", options);
  expect(m.json("curate")).toEqual([{ name: "commit", action: "hold", reason: expect.stringContaining(obstacle) }]);
});

test.each(["skills/theirs/SKILL.md", "../.claude/skills/theirs/SKILL.md"])(
  "a duplicate of %s, which is not ours, is archived and the skill is left alone",
  (path) => {
    const m = machine();
    addDraft(m, "mine", { steps: STEPS, more: PITFALL });
    const theirs = "---\nname: theirs\ndescription: Commit.\n---\n1. `bun run verify`\n2. `git commit -m x`\n";
    m.write(path, theirs);
    expect(curated(m)).toEqual({ mine: "archive" });
    expect(m.read(path)).toBe(theirs);
  },
);

test("near-duplicate drafts merge with each other before the stronger is promoted", () => {
  const m = machine();
  addDraft(m, "strong", { steps: STEPS });
  addDraft(m, "faint", { steps: STEPS, confidence: 60, more: PITFALL });
  expect(curated(m)).toEqual({ faint: "merge", strong: "promote" });
  expect(m.read("skills/strong/SKILL.md")).toContain("Could not locate turbo");
});

test("a name that is taken in another project is changed, never merged", () => {
  const m = withSkill();
  addDraft(m, "commit", { steps: STEPS, project: "blog" });
  expect(curated(m)).toEqual({ commit: "promote" });
  expect(m.list("skills")).toEqual(["blog-commit", "commit"]);
  expect(m.read("skills/blog-commit/SKILL.md")).toContain("name: blog-commit");
});

test("two errors with the same fix stay two recoveries", () => {
  const m = machine();
  for (const [name, error] of Object.entries({ one: "Cannot find module", two: "Lockfile is out of date" })) {
    addDraft(m, name, {
      category: "error-recovery",
      steps: ["bun install"],
      more: `\n## When to use\nOn \`${error}\`.\n`,
    });
  }
  expect(curated(m)).toEqual({ one: "promote", two: "promote" });
});
