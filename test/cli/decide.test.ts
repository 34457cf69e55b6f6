import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { addDraft, curated, draftText } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { change, onlyDraft, saveReleases } from "../support/release.ts";

const QUESTIONS = "\n## Open questions\n\n- When is step 1 needed? Guess: by default.\n- Is it slow? Guess: no.\n";

function withDrafts(drafts, env = {}) {
  const home = machine(env);
  for (const [name, options] of Object.entries(drafts)) addDraft(home, name, options);
  return home;
}

describe("promote, dismiss and restore", () => {
  test("an answer written in place reaches the skill, and the other question stays open", () => {
    const home = withDrafts({ ship: { confidence: 10, more: QUESTIONS } });
    change(home, "drafts/ship.md", "by default.", "by default. Answer: only on main");
    home.run("promote", "ship");
    expect(home.read("skills/ship/SKILL.md")).toContain(
      "`make ship`\n   - When is this step needed? Only on main.\n\n## Open questions\n\n- Is it slow?",
    );
  });

  test("one unknown name suggests a near one and decides nothing", () => {
    const home = withDrafts({ ship: {}, deploy: {} });
    const { status, stderr } = home.attempt(["promote", "ship", "deplyo"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("did you mean deploy?")]);
    expect(home.list("skills")).toEqual([]);
  });

  test("a dismissed skill is logged with its reason, and is restored as it was", () => {
    const home = withDrafts({ ship: {} });
    home.run("promote", "ship");
    const before = home.read("skills/ship/SKILL.md");
    home.run("dismiss", "ship", "--why", "a bot\ndoes it");
    expect(home.run("log")).toMatch(/archive +ship +a bot does it/);
    expect(home.attempt(["promote", "ship"]).stderr).toContain("restore it first");
    home.run("restore", "ship");
    expect(home.read("skills/ship/SKILL.md")).toBe(before);
    expect(home.list("archive")).toEqual([]);
  });

  test("a weak draft that is restored is not archived again", () => {
    const home = withDrafts({ ship: { confidence: 10 } });
    expect(curated(home)).toEqual({ ship: "archive" });
    home.run("restore", "ship");
    expect(curated(home)).toEqual({ ship: "hold" });
  });

  test("review with no terminal names the commands that ask nothing", () => {
    const { status, stderr } = machine().attempt(["review"]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/promote.*dismiss/)]);
  });
});

describe("reshaping", () => {
  test("a new name and a wider scope outlast a scan, and can be undone after it", () => {
    const home = machine();
    saveReleases(home, 4);
    home.run("scan");
    const name = onlyDraft(home);
    home.run("rename", name, "Ship it");
    home.run("scope", "ship-it");
    saveReleases(home, 2, { day: 10 });
    home.run("scan");
    expect(home.json("list")).toMatchObject([{ name: "ship-it", projects: [], occurrences: 6 }]);
    home.run("undo");
    home.run("undo");
    expect(home.json("list")).toMatchObject([{ name, projects: ["shop"], occurrences: 6 }]);
  });

  test("renaming a skill takes the notes that name it along, and refuses a name in use", () => {
    const home = withDrafts({ ship: {}, tag: { more: "\n## See also\n\n- `ship`\n" } });
    home.run("promote", "ship");
    expect(home.attempt(["rename", "ship", "tag"]).stderr).toContain("already");
    home.run("rename", "ship", "send");
    expect(home.read("skills/send/SKILL.md")).toContain("name: send");
    expect(home.read("drafts/tag.md")).toContain("- `send`");
  });

  test("split moves the later steps with their questions, and merge joins them again", () => {
    const steps = ["make a", "make b", "make c"];
    const home = withDrafts({ ship: { steps, more: "\n## Open questions\n\n- When is step 3 needed? Guess: now.\n" } });
    expect(home.attempt(["split", "ship", "--at", "4"]).stderr).toContain("2 to 3");
    home.run("split", "ship", "--at", "2", "--name", "finish");
    expect(home.read("drafts/ship.md")).not.toMatch(/make b|Open questions/);
    expect(home.read("drafts/finish.md")).toMatch(/1\. Run `make b`\n2\. Run `make c`.*When is step 2 needed/s);
    home.run("merge", "finish", "ship");
    expect(home.read("drafts/ship.md")).toContain("1. Run `make a`\n2. Run `make b`\n3. Run `make c`\n");
    expect(home.read("drafts/ship.md")).toContain("When is step 3 needed");
    expect(home.list("archive")).toEqual(["finish.md"]);
  });

  test("merge puts each new step among the shared ones, and brings pitfalls and projects", () => {
    const home = withDrafts({
      ship: { steps: ["make b", "make d"] },
      other: { steps: ["make a", "make b", "make c"], project: "blog", more: "\n## Pitfalls\n\n- It is slow.\n" },
    });
    home.run("promote", "ship");
    home.run("merge", "other", "ship");
    expect(home.read("skills/ship/SKILL.md")).toMatch(
      /project: shop, blog.*1\. Run `make a`\n2\. Run `make b`\n3\. Run `make c`\n4\. Run `make d`.*- It is slow/s,
    );
  });

  test("edit sets fields and takes answers, and writes nothing that cannot be read", () => {
    const home = withDrafts({ ship: { more: QUESTIONS } });
    home.run("edit", "ship", "--set", "description=Ship: all of it", "--answer", "1");
    const text = home.read("drafts/ship.md");
    expect(text).toMatch(/description: "Ship: all of it".*needed\? By default\./s);
    expect(home.attempt(["edit", "ship", "--set", "confidence=high"]).stderr).toContain("0 to 100");
    expect(home.attempt(["edit", "ship", "--answer", "7=no"]).stderr).toContain("no open question 7");
    expect(home.attempt(["edit", "ship"]).stderr).toContain("--set");
    expect(home.read("drafts/ship.md")).toBe(text);
    home.attempt(["edit", "ship", "--file", "-"], { input: draftText("ship", { steps: ["make other"] }) });
    expect(home.read("drafts/ship.md")).toContain("make other");
  });

  test("edit runs the person's editor, with its arguments, and logs what it did to a skill", () => {
    const home = withDrafts({ ship: {} });
    home.run("promote", "ship");
    home.write("../editor", '#!/bin/sh\necho "$1" >> "$2"\n');
    chmodSync(join(home.home, "editor"), 0o755);
    const { stdout } = home.attempt(["edit", "ship"], { env: { ...home.env, EDITOR: "./editor Carefully." } });
    expect(stdout).toContain("Edited ship");
    expect(home.git("show", "HEAD:skills/ship/SKILL.md")).toContain("Carefully.");
  });
});

describe("undo", () => {
  test("says which decision first, and the curator does not make it again", () => {
    const home = withDrafts({ ship: {} });
    const before = home.read("drafts/ship.md");
    home.run("curate");
    expect(home.run("undo")).toMatch(/^To undo: \w{7} promote ship, by the curator/);
    expect(home.read("drafts/ship.md")).toBe(before);
    expect(curated(home)).toEqual({ ship: "hold" });
    expect(home.attempt(["undo"]).stderr).toContain("no decision to undo");
    home.run("undo", home.json("log")[0].commit.slice(0, 7));
    expect(home.list("skills")).toEqual(["ship"]);
  });

  test("in a project's folder takes that project's last decision", () => {
    const home = withDrafts({ ship: {}, post: { project: "blog" } });
    home.write("../shop/README.md", "");
    const folder = join(home.home, "shop");
    saveReleases(home, 1, { folder });
    home.run("scan");
    home.run("promote", "ship", "post");
    home.attempt(["undo"], { cwd: folder });
    expect(home.list("skills")).toEqual(["post"]);
  });

  test("of a promotion that later decisions changed brings the draft back and keeps the changed skill", () => {
    const home = withDrafts({ ship: {} });
    home.run("curate");
    const [promotion] = home.json("log");
    addDraft(home, "twin", { steps: ["make ship"], more: "\n## Pitfalls\n\n- It is slow.\n" });
    expect(curated(home)).toEqual({ twin: "merge" });
    home.run("rename", "ship", "send");
    home.run("undo", promotion.commit);
    expect(home.list("skills")).toEqual([]);
    expect(home.read("archive/send/SKILL.md")).toContain("It is slow.");
    expect(curated(home)).toEqual({ ship: "hold" });
  });

  test("keeps a later edit beside it, and names the one that is in the way", () => {
    const home = withDrafts({ ship: {} });
    home.run("promote", "ship");
    home.run("edit", "ship", "--set", "description=One.");
    home.run("scope", "ship");
    home.run("edit", "ship", "--set", "description=Two.");
    const [last, scoped, first] = home.json("log");
    expect(home.attempt(["undo", first.commit]).stderr).toContain(`undo ${last.commit.slice(0, 7)}`);
    home.run("undo", scoped.commit);
    expect(home.json("list")).toMatchObject([{ description: "Two.", projects: ["shop"] }]);
  });
});
