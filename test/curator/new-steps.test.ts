import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { change, onlyDraft, saveReleases } from "../support/release.ts";
import { reused } from "../support/reused.ts";

const [SKILL, SCRIPT] = ["skills/ship/SKILL.md", "skills/ship/scripts/run.sh"];
const STEPS = ["./scripts/gen-catalog.sh --locale all", "bun run verify:catalog", "./scripts/pack-catalog.sh --strict"];

const minedSkill = reused((beforePromotion = (_m, _draft) => {}) => {
  const m = machine();
  saveReleases(m, 6);
  m.run("scan");
  m.run("rename", onlyDraft(m), "ship");
  beforePromotion(m, "drafts/ship.md");
  m.run("promote", "ship");
  m.run("edit", "ship", "--set", "trust=trusted");
  return m;
});

const withNewStep = (m) => m.read(SKILL).replace("--locale all`", "--locale de`");

const WAYS = {
  "an edit by hand"(m) {
    m.write(SKILL, withNewStep(m));
    m.run("scan");
  },
  "the edit command"(m) {
    m.write("../new.md", withNewStep(m));
    m.run("edit", "ship", "--file", "new.md");
  },
  "an approved revision"(m) {
    m.write("drafts/new.md", withNewStep(m).replace("name: ship", "name: new\nrevises: ship\norigin: agent"));
    m.run("promote", "new");
  },
  "an approved duplicate"(m) {
    addDraft(m, "twin", { steps: STEPS.toReversed() });
    m.run("promote", "twin");
  },
  "a merge"(m) {
    addDraft(m, "label", { confidence: 10 });
    m.run("merge", "label", "ship");
  },
  "a split": (m) => m.run("split", "ship", "--at", "3"),
};

test.each(Object.keys(WAYS))("%s takes script and trust with the old steps, and one undo brings all back", (way) => {
  const m = minedSkill();
  const before = [m.read(SKILL), m.read(SCRIPT)];
  WAYS[way](m);
  expect(m.has(SCRIPT)).toBe(false);
  expect(m.read(SKILL)).not.toMatch(/run\.sh|## Script/);
  expect(m.read(SKILL)).toContain("trust: provisional");
  m.run("undo");
  m.run("scan");
  expect([m.read(SKILL), m.read(SCRIPT)]).toEqual(before);
});

test.each(Object.keys(WAYS))("%s keeps a script that the person edited", (way) => {
  const m = minedSkill();
  change(m, SCRIPT, "set -eu", "set -eux");
  WAYS[way](m);
  expect(m.read(SCRIPT)).toContain("set -eux");
  expect(m.read(SKILL)).toContain("run.sh");
});

test("a script that was edited in the draft is the person's too", () => {
  const m = minedSkill((own, draft) => change(own, draft, "set -eu", "set -eux"));
  WAYS["an edit by hand"](m);
  expect(m.read(SCRIPT)).toContain("set -eux");
});

test("other words for the same steps change nothing else", () => {
  const m = minedSkill();
  change(m, SKILL, /^1\. /m, "1. First of all: ");
  const text = m.read(SKILL);
  m.run("scan");
  expect([m.read(SKILL), m.has(SCRIPT)]).toEqual([text, true]);
});

test("a person's note under Script outlives the script, also in a folder that they renamed", () => {
  const m = minedSkill();
  m.write(SKILL, `${withNewStep(m)}\nCI has its own.\n`);
  renameSync(join(m.vault, "skills/ship"), join(m.vault, "skills/send"));
  m.run("scan");
  expect(m.list("skills/send")).toEqual(["EVIDENCE.md", "SKILL.md"]);
  expect(m.read("skills/send/SKILL.md")).toMatch(/name: send\n.*## Script\n\nCI has its own\.\n$/s);
});

test("a plain revert brings the script back with its steps", () => {
  const m = minedSkill();
  const before = [m.read(SKILL), m.read(SCRIPT)];
  WAYS["the edit command"](m);
  m.git("revert", "--no-edit", "HEAD");
  m.run("scan");
  expect([m.read(SKILL), m.read(SCRIPT)]).toEqual(before);
});
