import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { erase } from "../../src/forgetting/erase.ts";
import { tombstonesLacking } from "../../src/forgetting/tombstones.ts";
import { openVault } from "../../src/vault/vault.ts";
import { changeVault } from "../../src/writing/change-vault.ts";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { change, onlyDraft, saveReleases } from "../support/release.ts";
import { reused } from "../support/reused.ts";
import { transcript } from "../support/transcript.ts";

const LEAK = "Blue_Heron*77";
const TRACE = /blue\W*_?heron/i;

/** Every object that git holds, reachable or not, and every file in the vault with its name. */
function everything(home) {
  const files = readdirSync(home.vault, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const objects = home.git("cat-file", "--batch-all-objects", "--batch");
  return [objects, ...files, ...files.map((file) => readFileSync(file, "latin1"))].join("\n");
}

function expectNoTrace(home, trace) {
  expect(everything(home).match(trace)).toBeNull();
  home.run("scan");
  expect(everything(home).match(trace)).toBeNull();
  rmSync(join(home.vault, ".cache"), { recursive: true });
  home.run("scan");
  expect(everything(home).match(trace)).toBeNull();
  expect(home.git("status", "--porcelain")).toBe("");
  expect(home.json("status").unreadable).toEqual([]);
  home.git("fsck", "--strict");
}

const leaked = reused(() => {
  const home = machine();
  saveReleases(home, 4, { also: (session) => session.run(`./scripts/unlock.sh --as '${LEAK}'`) });
  const open = transcript({ folder: "/srv/shop" }).prompt(`Log in as ${LEAK} and look around`).run("make look");
  open.save(home.home);
  home.run("scan");
  return { home, open };
});

describe("a forgotten string", () => {
  test("is in no git object, reflog or cache file, also after deleting the cache and scanning again", () => {
    const { home, open } = leaked();
    const name = onlyDraft(home);
    home.run("promote", name);
    addDraft(home, "blue-heron-77-notes");
    home.run("dismiss", "blue-heron-77-notes", "--why", `it names ${LEAK}`);
    home.git("branch", "backup");
    home.git("tag", "-a", "v1", "-m", `before ${LEAK}`);
    home.run("search", "heron");
    expect(everything(home)).toMatch(TRACE);

    const said = home.attempt(["forget", "--string", "--yes"], { input: `${LEAK}\n` }).stdout;
    expect(said).toContain("transcript still has it");
    expect(said).not.toMatch(TRACE);
    open.run(`make enter WHO=${LEAK}`).save(home.home);
    expectNoTrace(home, TRACE);
    expect(everything(home)).toContain("make enter WHO=<redacted:");
    expect(home.json("status")).toMatchObject({ episodes: 5, drafts: 0, skills: 1, archived: 1 });
    expect(home.git("branch", "--list", "backup")).toContain("backup");
    home.run("undo", name);
    expect(home.list("drafts")).toEqual([`${name}.md`]);
  });

  test("is forgotten by another machine from the tombstone alone, and the two histories join again", async () => {
    const { home } = leaked();
    const other = machine();
    cpSync(home.vault, other.vault, { recursive: true });
    const shared = home.git("rev-list", "--count", "HEAD");
    addDraft(other, "own", { more: `Ask ${LEAK}.` });
    other.run("promote", "own");
    home.run("forget", "--string", LEAK, "--yes");

    other.git("fetch", home.vault, "main:refs/remotes/origin/main");
    expect(() => other.git("merge", "origin/main")).toThrow(/unrelated histories/);
    expect(await tombstonesLacking(other.vault, "origin/main", "HEAD")).toEqual([]);
    const lacking = await tombstonesLacking(other.vault, "HEAD", "origin/main");
    await changeVault(await openVault(other.vault), (writer) => erase(writer, lacking));

    other.git("fetch", home.vault, "main:refs/remotes/origin/main");
    expect(await tombstonesLacking(other.vault, "HEAD", "origin/main")).toEqual([]);
    expect(other.git("rev-list", "--count", other.git("merge-base", "HEAD", "origin/main"))).toBe(shared);
    expect(other.read("skills/own/SKILL.md")).toContain("Ask <redacted:");
    expect(everything(other).match(TRACE)).toBeNull();
  });

  test("is only shown without --yes, and one that would damage the vault is refused", () => {
    const { home } = leaked();
    const head = home.git("rev-parse", "HEAD");
    const { status, stdout, stderr } = home.attempt(["forget", "--string", LEAK]);
    expect([status, stdout, stderr]).toEqual([
      2,
      expect.stringContaining("blanks it in"),
      expect.stringContaining("--yes"),
    ]);
    for (const text of ["abc", "description", "session", new Date().toISOString().slice(0, 7)]) {
      expect(home.attempt(["forget", "--string", text, "--yes"]).status, text).not.toBe(0);
    }
    expect(home.git("rev-parse", "HEAD")).toBe(head);
  });

  test("stops a scan if its tombstone is damaged, and is named where git does not hold it", () => {
    const { home } = leaked();
    home.write(".obsidian/workspace.json", LEAK);
    expect(home.run("forget", "--string", LEAK, "--yes")).toContain(".obsidian/workspace.json is not in git");
    change(home, `forgotten/${home.list("forgotten")[0]}`, /phrases:\n.*/, "phrases: gone");
    expect(home.attempt(["scan"]).stderr).toMatch(/forgotten\/\w+\.md:\d+: `phrases` is damaged/);
  });
});

test("a forget that was killed before its purge is finished by the next run", () => {
  const { home } = leaked();
  home.run("forget", "--string", LEAK, "--yes");
  home.write("../old", LEAK);
  home.git("hash-object", "-w", "../old");
  home.write(".git/wellworn/purge", "");
  home.run("curate");
  expect(everything(home).match(TRACE)).toBeNull();
});

test("a forgotten episode leaves the ledger and the evidence, and a person's edit stays", () => {
  const home = machine();
  saveReleases(home, 4, { also: (session, index) => index === 0 && session.run("make embarrassing-target") });
  home.run("scan");
  const draft = `drafts/${onlyDraft(home)}.md`;
  change(home, draft, "## Procedure\n", "## Procedure\n\nMine.\n");
  const [{ path }] = home.json("search", "embarrassing");
  // The person's own git may keep more in the index than the last commit's files.
  home.git("config", "core.splitIndex", "true");
  writeFileSync(join(home.vault, "embarrassing.txt"), "");
  home.git("update-index", "--split-index", "--untracked-cache");
  home.git("status");
  rmSync(join(home.vault, "embarrassing.txt"));
  home.run("forget", path, "--yes");
  expectNoTrace(home, new RegExp(`embarrassing|${path.split("/").at(-1)}`));
  expect(home.json("status").episodes).toBe(3);
  expect(home.read(draft)).toMatch(/occurrences: 3.*Mine\./s);
});

test("a forgotten project takes its drafts, skills and decisions, and leaves the others", () => {
  const home = machine();
  saveReleases(home, 4, { folder: "/srv/zanzibar" });
  transcript({ folder: "/srv/zanzibar" }).prompt("hello").save(home.home);
  transcript({ folder: "/srv/blog" }).prompt("write a post").run("make post").save(home.home);
  home.run("scan");
  home.run("promote", onlyDraft(home));
  addDraft(home, "both", { project: "[zanzibar, blog]" });
  home.run("promote", "both");
  home.run("forget", "--project", "zanzibar", "--yes");
  saveReleases(home, 1, { day: 20, folder: "/srv/zanzibar" });
  expectNoTrace(home, /zanzibar|catalog/i);
  expect(home.json("list")).toMatchObject([{ name: "both", projects: ["blog"] }]);
  expect(home.json("log").map(({ action }) => action)).toEqual(["forget", "promote"]);
  expect(home.list("ledger")).toEqual(["blog"]);
});

test("a request of which one word is forgotten stays one draft", () => {
  const home = machine();
  transcript({ folder: "/srv/shop" }).prompt("remember this: ask the bluejay desk before a refund").save(home.home);
  home.run("scan");
  home.run("forget", "--string", "bluejay", "--yes");
  home.run("scan");
  expect(home.read(`drafts/${onlyDraft(home)}.md`)).toContain("desk before a refund");
});

test("a forgotten episode leaves the cache, which keeps what it knows of other projects", () => {
  const home = machine();
  for (const [project, prompt] of Object.entries({ shop: "Feed the blue heron", blog: "Fix the feed" }))
    transcript({ folder: `/srv/${project}` })
      .prompt(prompt)
      .run("make feed")
      .reply("Done.")
      .save(home.home);
  home.run("scan");
  const [{ path }] = home.json("search", "heron");
  const indexes = () => home.list(`.cache/${home.list(".cache")[0]}/search`);
  expect(indexes()).toEqual(["blog", "shop"]);
  home.run("forget", path, "--yes");
  expect(indexes()).toEqual(["blog"]);
  expectNoTrace(home, TRACE);
});
