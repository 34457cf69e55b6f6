import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addDraft, commitAsCurator, curated } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { saveSessions } from "../support/transcript.ts";
import { pair } from "../sync/pair.ts";

/** Gives a skill that the curator promoted a text that only a laxer curator would have let out. */
function letOut(m, name, from, to = "git push --force") {
  m.run("curate");
  const path = `skills/${name}/SKILL.md`;
  m.write(path, m.read(path).replaceAll(from, to));
  commitAsCurator(m, `merge: ${name}`);
}

function withRiskySkill(m = machine(), fields = {}) {
  addDraft(m, "assets", fields);
  letOut(m, "assets", "make assets");
  return m;
}

test("a skill that would now be held goes back to the drafts in one decision, and undo keeps it for good", () => {
  const m = withRiskySkill();
  const text = m.read("skills/assets/SKILL.md");
  expect(curated(m, "--dry-run")).toEqual({ assets: "demote" });
  expect(m.list("skills")).toEqual(["assets"]);
  expect(curated(m)).toEqual({ assets: "demote" });
  expect([m.list("skills"), m.has(".live/assets")]).toEqual([[], false]);
  expect(m.json("log")[0]).toMatchObject({
    action: "demote",
    by: "curator",
    reason: expect.stringContaining("--force"),
  });
  expect(curated(m)).toEqual({ assets: "hold" });
  m.run("undo");
  expect(curated(m)).toEqual({});
  expect(m.read("skills/assets/SKILL.md")).toBe(text);
});

test.each([
  ["approved", { status: "approved" }, () => {}],
  ["pinned", {}, (m) => m.run("pin", "assets")],
  ["edited", {}, (m) => m.write("skills/assets/SKILL.md", `${m.read("skills/assets/SKILL.md")}\nMind the gap.\n`)],
])("a skill that the person %s stays", (_, fields, touch) => {
  const m = withRiskySkill(machine(), fields);
  touch(m);
  expect([curated(m, "--dry-run"), curated(m)]).toEqual([{}, {}]);
});

test("a mined skill's script goes back into its draft, and undo works after a scan has updated the draft", () => {
  const m = desk();
  const steps = ["pnpm run gen:catalog --strict", "pnpm run verify:prices", "pnpm run gen:labels"];
  const build = (session) =>
    steps.reduce((so, step) => so.run(step), session.prompt("regenerate the catalog")).reply("Done.");
  saveSessions(m.home, 6, build, { folder: m.project });
  m.run("scan");
  const name = m.list("drafts")[0].slice(0, -3);
  const path = `drafts/${name}.md`;
  letOut(m, name, "pnpm run gen:catalog --strict");
  expect(curated(m)).toEqual({ [name]: "demote" });
  expect(m.list("drafts")).toEqual([`${name}.md`]);
  expect(m.read(path)).toContain("```sh\n#!/bin/sh");
  m.write(path, m.read(path).replace("occurrences: 6", "occurrences: 7"));
  commitAsCurator(m, "scan: drafts, 1 updated");
  m.run("undo", name);
  expect([m.list("drafts"), m.has(`skills/${name}/scripts/run.sh`)]).toEqual([[], true]);
});

test("the first start demotes a rule before telling it, and says so once", async () => {
  const m = desk();
  m.install();
  withRiskySkill(m, { category: "domain-pattern" });
  const first = await m.start();
  expect(first.systemMessage).toMatch(/took back for your review assets \(to undo: .*undo assets\)/);
  expect(first.hookSpecificOutput?.additionalContext).toBeUndefined();
  expect((await m.start())?.systemMessage ?? "").not.toContain("took back");
});

test("a paused curator demotes nothing, and the rule is still not told", async () => {
  const m = desk();
  m.install();
  withRiskySkill(m, { category: "domain-pattern" }).run("curate", "--pause");
  expect((await m.start())?.hookSpecificOutput?.additionalContext).toBeUndefined();
  expect(m.list("skills")).toEqual(["assets"]);
});

test.each([
  ["two machines that demote a skill have one draft of it", () => {}, { assets: "hold" }, []],
  ["an undo on one machine outlasts the other's demotion", (a) => a.run("undo"), {}, ["assets"]],
])("%s", (_, then, plan, skills) => {
  const { a, b, meet } = pair();
  withRiskySkill(a);
  meet();
  for (const one of [a, b]) expect(curated(one)).toEqual({ assets: "demote" });
  then(a);
  meet();
  for (const one of [a, b]) expect([curated(one), one.list("skills")]).toEqual([plan, skills]);
});
