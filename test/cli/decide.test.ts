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
    const home = withDrafts({ tidy: { confidence: 10, more: QUESTIONS } });
    change(home, "drafts/tidy.md", "by default.", "by default. Answer: only on main");
    home.run("promote", "tidy");
    expect(home.read("skills/tidy/SKILL.md")).toContain(
      "`make tidy`\n   - When is this step needed? Only on main.\n\n## Open questions\n\n- Is it slow?",
    );
  });

  test("one unknown name suggests a near one and decides nothing", () => {
    const home = withDrafts({ tidy: {}, format: {} });
    const { status, stderr } = home.attempt(["promote", "tidy", "fromat"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("did you mean format?")]);
    expect(home.list("skills")).toEqual([]);
  });

  test("a dismissed skill is logged with its reason, and is restored as it was", () => {
    const home = withDrafts({ tidy: {} });
    home.run("promote", "tidy");
    const before = home.read("skills/tidy/SKILL.md");
    home.run("dismiss", "tidy", "--why", "a bot\ndoes it");
    expect(home.run("log")).toMatch(/archive +tidy +a bot does it/);
    expect(home.attempt(["promote", "tidy"]).stderr).toContain("restore it first");
    home.run("restore", "tidy");
    expect(home.read("skills/tidy/SKILL.md")).toBe(before);
    expect(home.list("archive")).toEqual([]);
  });

  test("a weak draft that is restored is not archived again", () => {
    const home = withDrafts({ tidy: { confidence: 10 } });
    expect(curated(home)).toEqual({ tidy: "archive" });
    home.run("restore", "tidy");
    expect(curated(home)).toEqual({ tidy: "hold" });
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
    home.run("rename", name, "Tidy it");
    home.run("scope", "tidy-it");
    saveReleases(home, 2, { day: 10 });
    home.run("scan");
    expect(home.json("list")).toMatchObject([{ name: "tidy-it", projects: [], occurrences: 6 }]);
    home.run("undo");
    home.run("undo");
    expect(home.json("list")).toMatchObject([{ name, projects: ["shop"], occurrences: 6 }]);
  });

  test("renaming a skill takes the notes that name it along, and refuses a name in use", () => {
    const home = withDrafts({ tidy: {}, tag: { more: "\n## See also\n\n- `tidy`\n" } });
    home.run("promote", "tidy");
    expect(home.attempt(["rename", "tidy", "tag"]).stderr).toContain("already");
    home.run("rename", "tidy", "send");
    expect(home.read("skills/send/SKILL.md")).toContain("name: send");
    expect(home.read("drafts/tag.md")).toContain("- `send`");
  });

  test("split moves the later steps with their questions, and merge joins them again", () => {
    const steps = ["make a", "make b", "make c"];
    const home = withDrafts({ tidy: { steps, more: "\n## Open questions\n\n- When is step 3 needed? Guess: now.\n" } });
    expect(home.attempt(["split", "tidy", "--at", "4"]).stderr).toContain("2 to 3");
    home.run("split", "tidy", "--at", "2", "--name", "finish");
    expect(home.read("drafts/tidy.md")).not.toMatch(/make b|Open questions/);
    expect(home.read("drafts/finish.md")).toMatch(/1\. Run `make b`\n2\. Run `make c`.*When is step 2 needed/s);
    home.run("merge", "finish", "tidy");
    expect(home.read("drafts/tidy.md")).toContain("1. Run `make a`\n2. Run `make b`\n3. Run `make c`\n");
    expect(home.read("drafts/tidy.md")).toContain("When is step 3 needed");
    expect(home.list("archive")).toEqual(["finish.md"]);
  });

  test("merge puts each new step among the shared ones, and brings pitfalls and projects", () => {
    const home = withDrafts({
      tidy: { steps: ["make b", "make d"] },
      other: { steps: ["make a", "make b", "make c"], project: "blog", more: "\n## Pitfalls\n\n- It is slow.\n" },
    });
    home.run("promote", "tidy");
    home.run("merge", "other", "tidy");
    expect(home.read("skills/tidy/SKILL.md")).toMatch(
      /project: shop, blog.*1\. Run `make a`\n2\. Run `make b`\n3\. Run `make c`\n4\. Run `make d`.*- It is slow/s,
    );
  });

  test("edit sets fields and takes answers, and writes nothing that cannot be read", () => {
    const home = withDrafts({ tidy: { more: QUESTIONS } });
    home.run("edit", "tidy", "--set", "description=Tidy: all of it", "--answer", "1");
    const text = home.read("drafts/tidy.md");
    expect(text).toMatch(/description: "Tidy: all of it".*needed\? By default\./s);
    expect(home.attempt(["edit", "tidy", "--set", "confidence=high"]).stderr).toContain("0 to 100");
    expect(home.attempt(["edit", "tidy", "--answer", "7=no"]).stderr).toContain("no open question 7");
    expect(home.attempt(["edit", "tidy"]).stderr).toContain("--set");
    expect(home.read("drafts/tidy.md")).toBe(text);
    home.attempt(["edit", "tidy", "--file", "-"], { input: draftText("tidy", { steps: ["make other"] }) });
    expect(home.read("drafts/tidy.md")).toContain("make other");
  });

  test("edit runs the person's editor, with its arguments, and logs what it did to a skill", () => {
    const home = withDrafts({ tidy: {} });
    home.run("promote", "tidy");
    home.write("../editor", '#!/bin/sh\necho "$1" >> "$2"\n');
    chmodSync(join(home.home, "editor"), 0o755);
    const { stdout } = home.attempt(["edit", "tidy"], { env: { ...home.env, EDITOR: "./editor Carefully." } });
    expect(stdout).toContain("Edited tidy");
    expect(home.git("show", "HEAD:skills/tidy/SKILL.md")).toContain("Carefully.");
  });
});

describe("undo", () => {
  test("says which decision first, and the curator does not make it again", () => {
    const home = withDrafts({ tidy: {} });
    const before = home.read("drafts/tidy.md");
    home.run("curate");
    expect(home.run("undo")).toMatch(/^To undo: \w{7} promote tidy, by the curator/);
    expect(home.read("drafts/tidy.md")).toBe(before);
    expect(curated(home)).toEqual({ tidy: "hold" });
    expect(home.attempt(["undo"]).stderr).toContain("no decision to undo");
    home.run("undo", home.json("log")[0].commit.slice(0, 7));
    expect(home.list("skills")).toEqual(["tidy"]);
  });

  test("in a project's folder takes that project's last decision", () => {
    const home = withDrafts({ tidy: {}, post: { project: "blog" } });
    home.write("../shop/README.md", "");
    const folder = join(home.home, "shop");
    saveReleases(home, 1, { folder });
    home.run("scan");
    home.run("promote", "tidy", "post");
    home.attempt(["undo"], { cwd: folder });
    expect(home.list("skills")).toEqual(["post"]);
  });

  test("of a promotion that later decisions changed brings the draft back and keeps the changed skill", () => {
    const home = withDrafts({ tidy: {} });
    home.run("curate");
    const [promotion] = home.json("log");
    addDraft(home, "twin", { steps: ["make tidy"], more: "\n## Pitfalls\n\n- It is slow.\n" });
    expect(curated(home)).toEqual({ twin: "merge" });
    home.run("rename", "tidy", "send");
    home.run("undo", promotion.commit);
    expect(home.list("skills")).toEqual([]);
    expect(home.read("archive/send/SKILL.md")).toContain("It is slow.");
    expect(curated(home)).toEqual({ tidy: "hold" });
  });

  test("keeps a later edit beside it, and names the one that is in the way", () => {
    const home = withDrafts({ tidy: {} });
    home.run("promote", "tidy");
    home.run("edit", "tidy", "--set", "description=One.");
    home.run("scope", "tidy");
    home.run("edit", "tidy", "--set", "description=Two.");
    const [last, scoped, first] = home.json("log");
    expect(home.attempt(["undo", first.commit]).stderr).toContain(`undo ${last.commit.slice(0, 7)}`);
    home.run("undo", scoped.commit);
    expect(home.json("list")).toMatchObject([{ description: "Two.", projects: ["shop"] }]);
  });
});
