import { existsSync, lstatSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { reused } from "../support/reused.ts";
import { addSkill, filesIn } from "./skills.ts";

const isLink = (path) => lstatSync(path).isSymbolicLink();

const adopted = reused(() => {
  const box = desk();
  const folder = addSkill(box, ".claude/skills/pdf", {}, { "run.sh": "#!/bin/sh\n", ".DS_Store": "x" });
  const before = filesIn(folder);
  box.run("import", "~/.claude/skills", "--adopt", "--yes");
  return { ...box, folder, before, original: () => !isLink(folder) && filesIn(folder) };
});

test("adopting asks first, and without a terminal changes nothing", () => {
  const box = desk();
  const { status, stderr } = box.attempt(["import", addSkill(box, "pdf"), "--adopt"]);
  expect([status, stderr, box.has(box.vault)]).toEqual([2, expect.stringContaining("--yes"), false]);
});

test("the original gives way to a link that follows the vault, and comes back as it was", () => {
  const box = adopted();
  expect(readlinkSync(box.folder)).toBe(join(box.vault, ".live/pdf"));
  box.write("skills/pdf/SKILL.md", `${box.read("skills/pdf/SKILL.md")}Better.\n`);
  box.run("curate");
  expect(box.read(join(box.folder, "SKILL.md"))).toContain("Better.");
  expect(box.json("import", "~/.claude/skills").imported).toEqual([]);
  box.run("import", "--release", "~/.claude/skills");
  box.run("curate");
  expect([box.original(), box.list("skills")]).toEqual([box.before, ["pdf"]]);
});

test.each([["uninstall"], ["undo"]])("%s puts the original back", (command) => {
  const box = adopted();
  box.install();
  box.run(command);
  expect(box.original()).toEqual(box.before);
});

test.each([
  ["the vault", "", ["import", "--release"]],
  ["the vault", "", ["uninstall"]],
  ["the machine's state", ".git/wellworn", ["import", "--release", "pdf"]],
])("the original outlives %s (%s), and %j puts it back", (_, lost, command) => {
  const box = adopted();
  rmSync(join(box.vault, lost), { recursive: true });
  box.run(...command);
  expect([box.original(), box.list(join(box.home, ".local/share/wellworn-adopted"))]).toEqual([box.before, []]);
  expect(box.has(box.vault)).toBe(lost !== "");
});

test("another vault releases none of this one's originals", () => {
  const box = adopted();
  expect(box.json("import", "--release", "--vault", "other").released).toEqual([]);
  expect(isLink(box.folder)).toBe(true);
});

test("the link goes while the skill is cold, and follows a new name", () => {
  const box = adopted();
  box.run("tier", "pdf", "cold");
  expect(box.list(join(box.folder, ".."))).toEqual([]);
  box.run("tier", "pdf", "hot");
  box.run("rename", "pdf", "forms");
  expect(box.list(join(box.folder, ".."))).toEqual(["forms"]);
  box.run("import", "--release", "forms");
  expect([box.list(join(box.folder, "..")), box.original()]).toEqual([["pdf"], box.before]);
});

test("a folder that has taken the link's place is never overwritten", () => {
  const box = adopted();
  rmSync(box.folder);
  addSkill(box, ".claude/skills/pdf", { body: "Newer.\n" });
  const kept = /stays in (.*)/.exec(box.attempt(["import", "--release"]).stderr)[1];
  expect([filesIn(kept), box.read(join(box.folder, "SKILL.md"))]).toEqual([
    box.before,
    expect.stringContaining("Newer."),
  ]);
});

test("a skill that two hosts share through a link is adopted in both places", () => {
  const box = desk();
  const folder = addSkill(box, ".agents/skills/pdf");
  const link = join(addSkill(box, ".claude/skills/other"), "../pdf");
  symlinkSync("../../.agents/skills/pdf", link);
  box.run("import", "~/.agents/skills", "~/.claude/skills", "--adopt", "--yes");
  expect([folder, link].map((path) => readlinkSync(path))).toEqual(Array(2).fill(join(box.vault, ".live/pdf")));
  box.run("import", "--release");
  expect([isLink(folder), readlinkSync(link)]).toEqual([false, "../../.agents/skills/pdf"]);
});

test("a project's skill stays that project's, and one that git tracks is left in place", () => {
  const box = desk();
  const tracked = addSkill(box, "shop/.claude/skills/tracked");
  box.gitIn(box.project, "add", ".");
  box.gitIn(box.project, "commit", "--message=Add a skill");
  const own = addSkill(box, "shop/.claude/skills/own");
  const { status, stderr } = box.attempt(["import", "shop", "--adopt", "--yes"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/tracked stays as it is: git tracks it/)]);
  expect([isLink(tracked), isLink(own), existsSync(join(own, "SKILL.md"))]).toEqual([false, true, true]);
  expect([box.json("show", "own").projects, box.gitIn(box.project, "status", "--porcelain")]).toEqual([["shop"], ""]);
});
