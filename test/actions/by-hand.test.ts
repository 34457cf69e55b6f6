import { mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { addDraft, curated, draftText } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { change, onlyDraft, saveReleases } from "../support/release.ts";
import { reused } from "../support/reused.ts";

function move(home, from, to) {
  mkdirSync(dirname(join(home.vault, to)), { recursive: true });
  renameSync(join(home.vault, from), join(home.vault, to));
}

/** A vault in which the curator has seen a draft that is not ready. */
const withDraft = reused((options = {}) => {
  const home = machine();
  addDraft(home, "tidy", { confidence: 60, ...options });
  home.run("curate");
  return home;
});

const withSkill = () => withDraft({ confidence: 90, more: "\n## Evidence\n\nSeen often.\n" });
const lastDecision = (home) => home.json("log")[0];

test("an edit survives new evidence, promotion and a plain revert, and the skill stays gone", () => {
  const home = machine();
  saveReleases(home, 4);
  home.run("scan");
  const name = onlyDraft(home);
  const [draft, skill] = [`drafts/${name}.md`, `skills/${name}/SKILL.md`];
  const words = "Ask [[Release owners]] *first*.\n\n> [!NOTE]\n> Never on Fridays. <!-- mine -->\n";
  change(home, draft, "## Procedure\n", `## Procedure\n\n${words}`);
  change(home, draft, "status: draft", "status: draft\nreviewer: me # keep");

  saveReleases(home, 3, { day: 10 });
  home.run("scan");
  expect(home.read(draft)).toContain("occurrences: 7");
  change(home, draft, "status: draft", "Status: Approved");
  expect(curated(home)).toEqual({ [name]: "promote" });
  const promotion = home.git("rev-parse", "HEAD");
  expect(home.read(skill)).toContain(words);
  expect(home.read(skill)).toContain("reviewer: me");

  saveReleases(home, 3, { day: 20 });
  home.run("scan");
  expect(curated(home)).toEqual({});
  home.git("revert", "--no-edit", promotion);
  expect(curated(home, "--dry-run")).toEqual({ [name]: "hold" });
  expect(curated(home)).toEqual({ [name]: "hold" });
  home.run("scan");
  expect(curated(home)).toEqual({ [name]: "hold" });
  expect(home.has(skill)).toBe(false);
  expect(home.read(draft)).toContain(words);
  expect(home.read(draft)).toContain("reviewer: me # keep");
  expect(home.read(draft)).toContain("occurrences: 10");
  expect(lastDecision(home)).toMatchObject({ action: "promote", undone: true });
});

describe("a draft's file", () => {
  test("renamed and scanned again is the same draft under the new name", () => {
    const home = machine();
    saveReleases(home, 4);
    home.run("scan");
    move(home, `drafts/${onlyDraft(home)}.md`, "drafts/Tidy Catalog.md");
    saveReleases(home, 1, { day: 10 });
    home.run("scan");
    expect(home.json("list")).toMatchObject([{ name: "tidy-catalog", occurrences: 5 }]);
    expect(home.list("archive")).toEqual([]);
  });

  test("renamed along with its name is not taken for deleted, and undo brings the old one back", () => {
    const home = withDraft();
    const before = home.read("drafts/tidy.md");
    move(home, "drafts/tidy.md", "drafts/send.md");
    change(home, "drafts/send.md", "name: tidy", "name: send");
    expect(curated(home)).toEqual({ send: "keep" });
    expect(home.list("archive")).toEqual([]);
    home.run("undo");
    expect(home.list("drafts")).toEqual(["tidy.md"]);
    expect(home.read("drafts/tidy.md")).toBe(before);
  });

  test("moved to the archive is rejected, and moved back is not archived again", () => {
    const home = withDraft();
    move(home, "drafts/tidy.md", "archive/tidy.md");
    expect(lastDecision(home)).toMatchObject({ action: "archive", by: "person" });
    move(home, "archive/tidy.md", "drafts/tidy.md");
    expect(curated(home, "--dry-run")).toEqual({ tidy: "hold" });
    expect(curated(home)).toEqual({ tidy: "hold" });
    expect(home.read("drafts/tidy.md")).not.toContain("archived");
  });

  test.each(["skills/tidy.md", "skills/tidy/SKILL.md"])("moved to %s is promoted", (to) => {
    const home = withDraft();
    move(home, "drafts/tidy.md", to);
    home.run("curate");
    expect(home.list("skills")).toEqual(["tidy"]);
    expect(home.read("skills/tidy/SKILL.md")).toContain("metadata:\n  status: active");
    expect(home.list("archive")).toEqual([]);
  });

  test("approved where it lies in the archive is promoted", () => {
    const home = withDraft({ status: "rejected" });
    change(home, "archive/tidy.md", "status: rejected", "status: approved");
    expect(curated(home)).toEqual({ tidy: "promote" });
  });

  test("deleted is not written again by a scan, and comes back by undo or by git revert", () => {
    const home = machine();
    saveReleases(home, 4);
    home.run("scan");
    const name = onlyDraft(home);
    for (const takeBack of [() => home.run("undo"), () => home.git("revert", "--no-edit", "HEAD")]) {
      rmSync(join(home.vault, `drafts/${name}.md`));
      home.run("scan");
      expect(home.list("drafts")).toEqual([]);
      takeBack();
      expect(curated(home)).toEqual({ [name]: "hold" });
      expect(home.list("archive")).toEqual([]);
    }
  });

  test("with a pasted secret is reported and not committed, and swap files are passed over", () => {
    const home = withDraft();
    const token = `ghp_${"aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dF3hJ5"}`;
    home.write("drafts/tidy.md", draftText("tidy", { more: `Use ${token}` }));
    home.write("drafts/.tidy.md.swp", "swap");
    home.write(".obsidian/workspace.json", "{}");
    expect(home.attempt(["curate"]).stderr).toMatch(/drafts\/tidy\.md:\d+: this line holds a secret/);
    expect(home.git("log", "-p")).not.toMatch(new RegExp(`${token}|tidy\\.md\\.swp|workspace`));
  });
});

describe("a skill", () => {
  test("that is edited is logged once, with any new risk, and the edit can be undone", () => {
    const home = withSkill();
    const before = home.read("skills/tidy/SKILL.md");
    change(home, "skills/tidy/SKILL.md", "make tidy", "git push --force");
    home.run("curate");
    home.run("curate");
    expect(home.json("log")).toMatchObject([
      { action: "edit", by: "person", reason: expect.stringContaining("adds a risk") },
      { action: "promote" },
    ]);
    home.run("undo");
    expect(home.read("skills/tidy/SKILL.md")).toBe(before);
  });

  test("that an edit breaks is named with its line, and undo takes back only that edit", () => {
    const home = withSkill();
    change(home, "skills/tidy/SKILL.md", "make tidy", "make tidy-all");
    home.run("curate");
    const good = home.read("skills/tidy/SKILL.md");
    change(home, "skills/tidy/SKILL.md", "tier: hot", "tier: warm");
    expect(lastDecision(home).reason).toMatch(/skills\/tidy\/SKILL\.md:\d+: .*tier/);
    home.run("undo");
    expect(home.read("skills/tidy/SKILL.md")).toBe(good);
  });

  test("keeps its folder and its name alike, whichever is changed", () => {
    const home = withSkill();
    move(home, "skills/tidy", "skills/Send It");
    home.run("curate");
    expect(home.read("skills/send-it/SKILL.md")).toContain("name: send-it\n");
    change(home, "skills/send-it/SKILL.md", "name: send-it", "name: post");
    home.run("curate");
    expect(home.list("skills")).toEqual(["post"]);
  });

  test("that is deleted lies in the archive, and can be moved back", () => {
    const home = withSkill();
    const before = home.read("skills/tidy/SKILL.md");
    rmSync(join(home.vault, "skills/tidy"), { recursive: true });
    home.run("curate");
    expect(home.read("archive/tidy/WHY-ARCHIVED.md")).toContain("you deleted it");
    move(home, "archive/tidy", "skills/tidy");
    home.run("curate");
    expect(home.list("skills/tidy")).toEqual(["EVIDENCE.md", "SKILL.md"]);
    expect(home.read("skills/tidy/SKILL.md")).toBe(before);
    move(home, "skills/tidy", "archive/tidy");
    expect(lastDecision(home)).toMatchObject({ action: "archive", reason: "you moved it to the archive" });
  });

  test.each([
    ["skills/tidy", "drafts/tidy"],
    ["skills/tidy/SKILL.md", "drafts/tidy.md"],
  ])("moved from %s to the drafts is a draft that waits, with its evidence", (from, to) => {
    const home = withSkill();
    move(home, from, to);
    expect(curated(home)).toEqual({ tidy: "hold" });
    expect(home.json("list")).toMatchObject([{ path: "drafts/tidy.md", confidence: 90, projects: ["shop"] }]);
    expect(home.read("drafts/tidy.md")).toMatch(/make tidy.*Seen often/s);
    expect(home.git("ls-files", "skills", "archive")).toBe("");
  });

  test("whose promotion is reverted under a subject of the person's own stays gone", () => {
    const home = withDraft({ status: "approved" });
    home.git("revert", "--no-commit", "HEAD");
    home.git("commit", "-m", "not yet");
    expect(curated(home)).toEqual({ tidy: "hold" });
    expect(home.list("archive")).toEqual([]);
  });
});
