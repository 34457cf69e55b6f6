// With git alone. What needs `gh` is in test/hosts/sharing.test.ts.

import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTarget } from "../../src/sharing/share/target.ts";
import { nameForHosts } from "../../vault-schema/names.ts";
import { desk } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { saveSessions } from "../support/transcript.ts";
import { addTrusted, skillText, teamRepository } from "./skills.ts";

function member(files) {
  const box = desk();
  box.write(join(box.home, ".gitconfig"), "[user]\nname = Member\nemail = member@example.com\n");
  addTrusted(box, "release", { steps: ["make check", "make tag"], more: `\nLogs are in ${box.home}/logs.\n` });
  const team = teamRepository(box, files);
  return { ...box, team, share: (...args) => box.attempt(["share", "release", "--to", team.path, ...args]) };
}

test("it shows the diff and the identity, and nothing leaves without a yes", () => {
  const { share, team } = member();
  const asked = share();
  expect(asked.stdout).toMatch(/\+1\. Run `make check`.*Author +Member <member@example.com>/s);
  expect([asked.status, share("--dry-run").status, team.branches()]).toEqual([2, 0, ["main"]]);
});

test("the branch holds the skill alone, where the team keeps its skills", () => {
  const box = member({ ".claude/skills/pdf/SKILL.md": skillText("pdf") });
  const head = box.git("rev-parse", "HEAD");
  expect(box.share("--yes").stdout).toContain("Pushed skill/release");
  expect(box.team.git("show", "--format=%an %ce %s", "--name-only", "skill/release")).toBe(
    "Member member@example.com Add the skill release\n\n.claude/skills/release/SKILL.md",
  );
  expect(box.team.git("show", "skill/release")).toContain("Logs are in ~/logs.");
  expect(box.team.git("show", "skill/release")).not.toMatch(/trust|confidence|shop/);
  box.share("--yes");
  expect([box.team.branches(), box.git("rev-parse", "HEAD")]).toEqual([["main", "skill/release"], head]);
});

test("in its own project's repository, a skill goes where that project's agents load it from", () => {
  const box = member({ "test/fixtures/pdf/SKILL.md": skillText("pdf") });
  const folder = box.project;
  const proposed = (...args) => /^\+\+\+ b\/(.*)\/release\//m.exec(box.share("--dry-run", ...args).stdout)[1];
  expect(proposed()).toBe("test/fixtures");
  box.git("-C", folder, "remote", "add", "origin", box.team.path);
  saveSessions(box.home, 1, (session) => session.prompt("Tidy the cart").run("make tidy").reply("Done."), { folder });
  box.run("scan");
  expect([proposed(), proposed("--dir", "ours")]).toEqual([".claude/skills", "ours"]);
});

test("what the team has is not proposed again, and a changed skill is an update", () => {
  const box = member();
  box.share("--yes");
  box.team.git("branch", "--force", "main", "skill/release");
  expect(box.share("--yes").stdout).toContain("nothing to propose");
  box.write("skills/release/SKILL.md", `${box.read("skills/release/SKILL.md")}Mind the date.\n`);
  expect(JSON.parse(box.share("--yes", "--json").stdout)).toMatchObject({
    title: "Update the skill release",
    branch: "skill/release-2",
  });
});

test.each([
  ["duplicates the team's skill in skills/ship", "ship", "## Steps\n1. `make check`\n2. `make tag`\n"],
  ["holds another skill of that name", "release", "Free the lock.\n"],
])("a skill that %s needs --anyway", (cause, name, body) => {
  const { share, team } = member({ [`skills/${name}/SKILL.md`]: skillText(name, { body }) });
  expect([share("--yes").stderr, team.branches()]).toEqual([expect.stringContaining(cause), ["main"]]);
  expect(share("--yes", "--anyway").status).toBe(0);
});

test("each failure is one line, and leaves the vault and the repository as they were", () => {
  const box = member({ "docs/release/notes.md": "Notes\n" });
  addDraft(box, "fresh");
  box.run("promote", "fresh");
  const hook = join(box.team.path, "hooks/pre-receive");
  box.write(hook, "#!/bin/sh\necho 'frozen until Monday' >&2\nexit 1\n");
  chmodSync(hook, 0o755);
  const head = box.git("rev-parse", "HEAD");
  for (const [cause, ...args] of [
    ["not trusted yet", "fresh", "--to", box.team.path],
    ["name the team's repository", "release"],
    ["gh was not found", "release", "--to", "acme/skills"],
    ["cannot be reached", "release", "--to", "./nowhere.git"],
    ["no folder inside", "release", "--to", box.team.path, "--dir", "../up"],
    ["is no skill", "release", "--to", box.team.path, "--dir", "docs"],
    ["rejected the push: frozen until Monday", "release", "--to", box.team.path],
  ]) {
    expect(box.attempt(["share", ...args, "--yes"]).stderr).toMatch(new RegExp(`^wellworn: .*${cause}.*\n$`));
  }
  expect([box.git("rev-parse", "HEAD"), box.git("status", "--porcelain"), box.team.branches()]).toEqual([
    head,
    "",
    ["main"],
  ]);
});

test.each([
  ["acme/skills", "github.com"],
  ["git.example.com/acme/skills", "git.example.com"],
  ["https://github.com/acme/skills/", "github.com"],
  ["git@github.com:acme/skills.git", "github.com"],
  ["ssh://git@git.example.com:2222/acme/skills.git", "git.example.com"],
])("%s names a repository on %s", (given, host) => {
  expect(readTarget(given, true).hosted).toEqual({ host, owner: "acme", name: "skills" });
});

test("a skill in another script reaches a SHA-256 repository under its Latin name", () => {
  const box = desk({ GIT_DEFAULT_HASH: "sha256" });
  addTrusted(box, "发布", { steps: ["make check", "make tag"] });
  box.write(join(box.home, ".gitconfig"), "[user]\nname = Member\nemail = member@example.com\n");
  const team = teamRepository(box);
  delete box.env.GIT_DEFAULT_HASH;
  box.run("share", "发布", "--to", team.path, "--yes");
  const name = nameForHosts("发布");
  expect(team.git("show", `skill/${name}`)).toMatch(new RegExp(`^commit \\w{64}$.*^\\+name: ${name}$`, "ms"));
});
