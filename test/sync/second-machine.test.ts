import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { expectOneLine, machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";
import { bareRemote, everything } from "./pair.ts";

test("a clone whose origin is a path gets its skills in the first session, and doctor says why another folder does not", async () => {
  const [a, b, remote, origin] = [desk(), desk(), bareRemote(), bareRemote("--initial-branch=main")];
  a.gitIn(a.project, "remote", "add", "origin", origin.url);
  a.gitIn(a.project, "push", "origin", "HEAD:refs/heads/main");
  a.gitIn(a.home, "clone", origin.url, "code/till");
  transcript({ folder: join(a.home, "code/till") })
    .prompt("Tidy up")
    .run("make tidy")
    .save(a.home);
  a.run("scan");
  addDraft(a, "tidy", { project: "till" });
  a.run("curate");
  a.run("sync", remote.url, "--yes");
  b.run("sync", remote.url, "--yes");
  b.install();

  const stranger = b.addProject("play/till");
  await b.start({ cwd: stranger });
  expect(b.attempt(["doctor"]).stdout).toContain(`The skills of till are not linked in ${stranger}`);

  // This machine reaches the origin by another path.
  b.gitIn(b.home, "clone", "--bare", origin.url, "mounted.git");
  b.gitIn(b.home, "clone", "mounted.git", "src/register");
  const folder = join(b.home, "src/register");
  transcript({ folder }).prompt("Look around").run("make look").save(b.home);
  b.fire({ hook_event_name: "SessionStart", source: "startup", cwd: folder });
  expect(b.list(join(folder, ".claude/skills"))).toEqual(["tidy"]);
  b.run("scan");
  expect(b.list("ledger")).toEqual(["till"]);
  expect(b.attempt(["doctor"]).stdout).not.toContain("not linked");
});

test("a SHA-256 vault is written, merged and rewritten, and meets no SHA-1 remote", () => {
  const [a, b] = [machine({ GIT_DEFAULT_HASH: "sha256" }), machine()];
  const remote = bareRemote("--object-format=sha256");
  const commit = "5e".repeat(16) + "a0c3".repeat(8);
  transcript().prompt("Ship zanzibar").run(`git cherry-pick ${commit}`).save(a.home);
  a.run("scan");
  expect(a.git("rev-parse", "HEAD")).toHaveLength(64);
  expect(everything(a)).toContain(commit);
  addDraft(a, "tidy");
  a.run("curate");
  a.run("sync", remote.url, "--yes");

  // A vault that holds nothing yet takes on the remote's hash.
  b.createVault();
  b.run("sync", remote.url, "--yes");
  const skill = "skills/tidy/SKILL.md";
  a.write(skill, a.read(skill).replace("# Title", "# Tidy up"));
  b.write(skill, `${b.read(skill)}\nA closing line.\n`);
  for (const one of [b, a]) one.run("sync", remote.url, "--yes");
  a.attempt(["forget", "--string", "--yes"], { input: "zanzibar" });
  for (const one of [a, b]) one.run("sync", remote.url, "--yes");
  expect(b.read(skill)).toMatch(/# Tidy up[\s\S]*A closing line/);
  expect(everything(b)).not.toContain("zanzibar");
  expect([b.git("rev-parse", "HEAD"), b.git("status", "--porcelain")]).toEqual([remote.tip(), ""]);

  expectOneLine(a.attempt(["sync", bareRemote().url, "--yes"]), "git init --bare --object-format=sha256");
  const used = machine();
  addDraft(used, "other");
  used.run("curate");
  for (const { url } of [remote, bareRemote("--object-format=sha256")]) {
    expectOneLine(used.attempt(["sync", url, "--yes"]), "the vault is a SHA-1 repository");
  }
  expect(used.has("skills/other")).toBe(true);
});

test("a vault that holds nothing yet takes on the hash of an empty remote", () => {
  const [m, remote] = [machine(), bareRemote("--object-format=sha256")];
  m.createVault();
  m.run("sync", remote.url, "--yes");
  expect(remote.tip()).toHaveLength(64);
  expect(m.git("rev-parse", "HEAD")).toBe(remote.tip());
});

test("a vault that has lost its HEAD keeps its history", () => {
  const pc = machine();
  addDraft(pc, "tidy");
  pc.run("curate");
  const tip = pc.git("rev-parse", "HEAD");
  const remote = bareRemote("--object-format=sha256");
  rmSync(join(pc.vault, ".git/HEAD"));
  pc.attempt(["sync", remote.url, "--yes"]);
  pc.run("scan");
  expect(pc.git("cat-file", "-t", tip)).toBe("commit");
});
