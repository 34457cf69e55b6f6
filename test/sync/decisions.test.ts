import { describe, expect, test } from "vitest";
import { addDraft, curated } from "../support/drafts.ts";
import { change, onlyDraft, saveReleases } from "../support/release.ts";
import { reused } from "../support/reused.ts";
import { pair } from "./pair.ts";

/** Each machine has mined the same work from sessions of its own. */
const minedApart = reused((also = undefined) => {
  const both = pair();
  saveReleases(both.a, 6);
  saveReleases(both.b, 7, { day: 10, also });
  for (const one of [both.a, both.b]) one.run("scan");
  const name = onlyDraft(both.a);
  return { ...both, name, draft: `drafts/${name}.md`, skill: `skills/${name}/SKILL.md` };
});

const sharedSkill = reused(() => {
  const both = pair();
  addDraft(both.a, "ship", {
    steps: ["make build", "make pack", "make label"],
    more: "\n## Pitfalls\n- Mind the gap.\n",
  });
  both.a.run("promote", "ship");
  both.meet();
  return { ...both, skill: "skills/ship/SKILL.md" };
});

test("trust that one machine gave does not pass to the steps that the other wrote", () => {
  const { a, b, skill, meet } = sharedSkill();
  a.run("edit", "ship", "--set", "trust=trusted");
  change(b, skill, "make pack", "make crate");
  meet();
  expect(a.read(skill)).toMatch(/trust: provisional.*make crate/s);
});

describe("two decisions on one draft", () => {
  test.each(["rejecting", "promoting"])("a rejection beats a promotion, when the %s machine merges", (merging) => {
    const { a, b, name, meet } = minedApart();
    a.run("dismiss", name);
    b.run("promote", name);
    const { notices } = merging === "rejecting" ? meet(b, a) : meet(a, b);
    expect(notices).toMatchObject([{ kind: "overruled", path: `archive/${name}.md` }]);
    b.run("scan");
    b.run("curate");
    expect([b.list("skills"), b.list("drafts"), b.list("archive")]).toEqual([[], [], [`${name}.md`]]);
    expect(b.list(".live")).not.toContain(name);
  });

  test("a rejection holds when the other machine saw the work with one more step, and so another id", () => {
    const { a, b, name, meet, sync } = minedApart((session) => session.run("./scripts/fetch-prices.sh"));
    const idOf = (one) => /^id: .*/m.exec(one.read(`drafts/${onlyDraft(one)}.md`))[0];
    expect(idOf(a)).not.toBe(idOf(b));
    b.run("promote", onlyDraft(b));
    // The remote now has the work under the second machine's id alone, and the first does not know yet.
    for (const one of [a, b]) sync(one);
    a.run("dismiss", name);
    meet();
    expect([b.list("skills"), b.list("drafts")]).toEqual([[], []]);
  });

  test("two promotions make one skill and no conflict, with what a person then changed in either", () => {
    const { a, b, name, skill, meet } = minedApart();
    for (const one of [a, b]) one.run("promote", name);
    change(a, skill, "--strict`", "--strict`, never on a Friday");
    b.run("pin", name);
    expect(meet().notices).toEqual([]);
    expect([a.list("skills"), a.list("drafts")]).toEqual([[name], []]);
    expect(a.read(skill)).toMatch(/pinned: "true"[\s\S]*never on a Friday/);
  });

  test("an edit beats the other machine's untouched draft, and gains its evidence", () => {
    const { a, draft, meet } = minedApart();
    change(a, draft, "--strict`", "--strict`, never on a Friday");
    expect(meet().notices).toEqual([]);
    expect(a.read(draft)).toMatch(/occurrences: 13[\s\S]*never on a Friday/);
  });

  test("an edit to a draft that the other machine promoted waits as a revision of the skill", () => {
    const { a, b, name, draft, skill, meet } = minedApart();
    change(a, draft, "--strict`", "--strict`, never on a Friday");
    b.run("promote", name);
    meet();
    expect(curated(b)).toEqual({ [`${name}-conflict`]: "hold" });
    b.run("promote", `${name}-conflict`);
    expect(b.read(skill)).toContain("never on a Friday");
  });

  test("a promotion that a person took back is not brought back by the other machine's curator", () => {
    const { a, b, meet } = pair();
    addDraft(a, "tidy");
    meet();
    for (const one of [a, b]) expect(curated(one)).toEqual({ tidy: "promote" });
    a.run("undo");
    meet();
    for (const one of [a, b]) expect(curated(one)).toEqual({ tidy: "hold" });
  });

  test("a restore beats the rejection that both machines knew, and a promotion can be undone on the other machine", () => {
    const { a, b, meet } = pair();
    addDraft(a, "ship");
    a.run("dismiss", "ship");
    meet();
    change(a, "archive/ship.md", "# Title", "# Better title");
    b.run("restore", "ship");
    b.run("promote", "ship");
    meet();
    expect(a.list("skills")).toEqual(["ship"]);
    expect(a.read("drafts/ship-conflict.md")).toContain("# Better title");
    a.run("undo", "ship");
    expect(a.list("skills")).toEqual([]);
  });
});

describe("two changes to one skill", () => {
  test("are joined where they touch different lines or fields, and follow a new name", () => {
    const { a, b, skill, meet } = sharedSkill();
    change(a, skill, "make build", "make build-all");
    change(a, skill, "gap.\n", "gap.\n- Close the door.\n");
    a.run("tier", "ship", "cold");
    change(b, skill, "make pack", "make pack-all");
    change(b, skill, "gap.\n", "gap.\n- Wipe your feet.\n");
    b.write("skills/ship/scripts/label.sh", "echo label\n");
    b.run("rename", "ship", "ship-parcel");
    expect(meet().notices).toEqual([]);
    expect(a.list("skills")).toEqual(["ship-parcel"]);
    const text = a.read("skills/ship-parcel/SKILL.md");
    for (const part of ["name: ship-parcel", "tier: cold", "build-all", "pack-all", "door", "feet"])
      expect(text).toContain(part);
    expect(a.has("skills/ship-parcel/scripts/label.sh")).toBe(true);
  });

  test("keep both texts where they touch the same line, and the other follows later changes while it waits", () => {
    const { a, b, skill, meet } = sharedSkill();
    change(a, skill, "make build", "make here");
    change(b, skill, "make build", "make there");
    expect(meet().notices).toMatchObject([{ kind: "conflict", path: "drafts/ship-conflict.md" }]);
    expect(a.read(skill)).toContain("make here");
    expect(b.read(".live/ship/SKILL.md")).toContain("make here");
    change(b, skill, "Mind the gap", "Mind the step");
    b.run("curate");
    b.run("promote", "ship-conflict");
    expect(b.read(skill)).toMatch(/make there[\s\S]*Mind the step/);
  });

  test("a removal gives way to new words", () => {
    const { a, b, skill, meet } = sharedSkill();
    a.git("rm", "-rq", "skills/ship");
    a.git("commit", "-qm", "Remove it");
    change(b, skill, "make build", "make there");
    meet();
    expect(a.git("grep", "-l", "make there")).toMatch(/ship\/SKILL.md/);
  });
});

test("skills of two projects that took one name both stay", () => {
  const { a, b, meet } = pair();
  addDraft(a, "ship", { project: "shop", steps: ["make parcel"] });
  addDraft(b, "ship", { project: "blog", steps: ["make post"] });
  for (const one of [a, b]) one.run("promote", "ship");
  expect(meet().notices).toMatchObject([{ kind: "renamed", path: "skills/ship-2/SKILL.md" }]);
  expect(a.read("skills/ship/SKILL.md")).toContain("make parcel");
  expect(a.read("skills/ship-2/SKILL.md")).toMatch(/name: ship-2[\s\S]*make post/);
});

test("a draft that cannot be read, other files and settings lose nothing", () => {
  const { a, b, meet } = pair();
  for (const [one, word, days] of [
    [a, "left", "20"],
    [b, "right", "30"],
  ]) {
    one.run("config", "exclude.projects", word);
    one.run("config", "curator.archive_days", days);
    one.write("config.yaml", `${one.read("config.yaml")}# A note from the ${word}\n`);
    one.write("drafts/broken.md", `no front matter, ${word}\n`);
    one.write("picture.png", Buffer.from(`\0${word}`));
    one.write(one === a ? "notes" : "notes/today.md", word);
  }
  a.run("config", "promotion", "ask");
  meet();
  expect(a.read("config.yaml")).toMatch(/from the left[\s\S]*from the right[\s\S]*archive_days was 20/);
  expect(["promotion", "curator.archive_days"].map((key) => a.run("config", key).trim())).toEqual(["ask", "30"]);
  expect(a.run("config", "exclude.projects")).toMatch(/left\W+right/);
  for (const word of ["left", "right"]) {
    expect(a.git("grep", "-l", word, "--", "drafts", "picture*", "notes*").split("\n")).toHaveLength(3);
  }
});
