import { appendFileSync, lstatSync, realpathSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addDraft, curated } from "../support/drafts.ts";
import { LINK, linkedSkill, withoutLinks } from "../support/linked.ts";
import { transcript } from "../support/transcript.ts";

test("nothing outside the vault changes before install", () => {
  const m = desk();
  m.write("../.claude/settings.json", "{}");
  const before = m.snapshot();
  addDraft(m, "tidy", { project: undefined });
  m.run("curate");
  expect(m.list(".live/tidy")).toEqual(["SKILL.md"]);
  expect(m.snapshot()).toEqual(before);
});

test("links point at copies without evidence, and follow an undo, a demotion and a platform", () => {
  const m = linkedSkill();
  expect(realpathSync(join(m.vault, LINK))).toBe(join(m.vault, ".live/tidy"));
  expect(m.list(LINK)).toEqual(["SKILL.md"]);
  m.run("undo", "tidy", "--yes");
  expect(m.list("../.claude/skills")).not.toContain("tidy");
  m.run("promote", "tidy");
  expect(m.has(LINK)).toBe(true);
  m.write("skills/tidy/SKILL.md", m.read("skills/tidy/SKILL.md").replace("tier: hot", "tier: cold"));
  addDraft(m, "registry", { project: undefined, platforms: "windows" });
  addDraft(m, "sockets", { project: undefined, platforms: "[linux, macos]" });
  m.run("curate");
  expect(m.list("../.claude/skills").filter((name) => m.has(`skills/${name}`))).toEqual(["sockets"]);
});

test("a project's skill reaches its worktrees and no other project, and git status stays clean", async () => {
  const m = desk();
  transcript({ folder: m.project }).prompt("Build the shop").run("make build").reply("Built.").save(m.home);
  m.run("scan");
  addDraft(m, "shop-assets");
  m.install("--host", "claude-code,codex");
  const [worktree, namesake] = [join(m.home, "feature [x]"), m.addProject("elsewhere/shop")];
  m.gitIn(m.project, "worktree", "add", "--quiet", "--detach", worktree);
  for (const cwd of [worktree, namesake, m.home]) await m.start({ cwd });
  for (const folder of [".claude", ".agents"])
    expect(m.list(join(worktree, folder, "skills"))).toEqual(["shop-assets"]);
  expect(m.gitIn(worktree, "status", "--porcelain")).toBe("");
  expect([m.list(namesake), m.list(m.project)]).toEqual([[".git"], [".git"]]);
  expect(m.list("../.claude/skills")).not.toContain("shop-assets");
});

test("a name that is taken is reported once, and what has it is never touched", async () => {
  const m = desk();
  addDraft(m, "tidy", { project: undefined });
  m.run("curate");
  m.write(`${LINK}/SKILL.md`, "mine");
  expect(m.attempt(["install", "--yes"]).stderr).toContain("has a tidy that is not Wellworn's");
  expect((await m.start()).systemMessage).toContain("tidy is not linked");
  expect(await m.start()).toBeUndefined();
  m.run("uninstall");
  expect(m.read(`${LINK}/SKILL.md`)).toBe("mine");
});

test("a change through a link becomes a held draft without its secret, and the copy is restored", async () => {
  const m = linkedSkill();
  await m.start();
  const [original, token] = [m.read("skills/tidy/SKILL.md"), `ghp_${"a1B2c3".repeat(6)}`];
  appendFileSync(join(m.vault, LINK, "SKILL.md"), `\nAlso sweep, with ${token}.\n`);
  m.write(`${LINK}/scripts/sweep.sh`, "make sweep\n");
  m.write(`${LINK}/scripts/__pycache__/x.pyc`, "");
  expect((await m.start()).systemMessage).toContain("tidy was changed through its link");
  expect([m.read(`${LINK}/SKILL.md`), m.read("skills/tidy/SKILL.md")]).toEqual([original, original]);
  expect(m.has(`${LINK}/scripts/sweep.sh`)).toBe(false);
  expect(m.read("drafts/tidy.md")).not.toContain(token);
  expect(curated(m)).toEqual({ tidy: "hold" });
  m.run("promote", "tidy");
  expect(m.read(`${LINK}/SKILL.md`)).toContain("Also sweep");
  expect(m.list("skills/tidy/scripts")).toEqual(["sweep.sh"]);
});

test("a copy that was overwritten with no front matter loses nothing, and one that was deleted comes back", () => {
  const m = linkedSkill();
  m.write(`${LINK}/SKILL.md`, "Just sweep.\n");
  expect(curated(m)).toEqual({ tidy: "hold" });
  expect(m.read("drafts/tidy.md")).toContain("Just sweep.");
  rmSync(join(m.vault, ".live"), { recursive: true });
  expect(curated(m)).toEqual({ tidy: "hold" });
  expect(m.read(`${LINK}/SKILL.md`)).toBe(m.read("skills/tidy/SKILL.md"));
});

test("a skill that is edited in the vault reaches the hosts as they can read it, unless it is broken", () => {
  const m = linkedSkill();
  const edited = `${m.read("skills/tidy/SKILL.md")}\nMop too.\n`;
  for (const text of [`\ufeff\n${edited}`, "---\nname: [\n"]) {
    m.write("skills/tidy/SKILL.md", text);
    m.run("curate");
    expect(m.read(`${LINK}/SKILL.md`)).toBe(edited);
  }
  expect(m.list("drafts")).toEqual([]);
});

test("where links cannot be made there are copies, which follow the vault and are guarded like links", () => {
  const m = linkedSkill(withoutLinks(desk()));
  expect(lstatSync(join(m.vault, LINK)).isDirectory()).toBe(true);
  appendFileSync(join(m.vault, "skills/tidy/SKILL.md"), "\nMop too.\n");
  appendFileSync(join(m.vault, LINK, "SKILL.md"), "\nAlso sweep.\n");
  expect(curated(m)).toEqual({ tidy: "hold" });
  expect(m.read("drafts/tidy.md")).toContain("Also sweep.");
  expect(m.read(`${LINK}/SKILL.md`)).toBe(m.read("skills/tidy/SKILL.md"));
  m.run("uninstall");
  expect(m.has("../.claude")).toBe(false);
});

test("links follow a vault that was moved", () => {
  const m = linkedSkill();
  const moved = join(m.home, "moved");
  renameSync(m.vault, moved);
  m.run("curate", "--vault", moved);
  expect(realpathSync(join(m.home, ".claude/skills/tidy"))).toBe(join(moved, ".live/tidy"));
  expect(m.list(join(moved, "drafts"))).toEqual([]);
});
