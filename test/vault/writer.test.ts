import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openVault } from "../../src/vault/vault.ts";
import { writeVault } from "../../src/vault/writer.ts";
import { write } from "../../vault-schema/change.ts";
import { addDraft, curated, draftText } from "../support/drafts.ts";
import { CLI, expectOneLine, machine, NODE } from "../support/machine.ts";

describe("opening a vault", () => {
  test("the first write creates it for its owner alone, and looking does not", () => {
    const m = machine();
    m.run("status");
    m.run("curate", "--dry-run");
    expect(readdirSync(m.home)).toEqual([]);
    m.run("curate");
    expect(statSync(m.vault).mode & 0o777).toBe(0o700);
    expect(m.read("config.yaml")).toContain("format: 1");
  });

  test.each([
    ["other files", { "notes.txt": "mine" }],
    ["another tool's settings", { "config.yaml": "port: 80\n", "skills/a/SKILL.md": "mine" }],
  ])("a folder that holds %s is never taken over", (_, files) => {
    const m = machine();
    for (const [path, text] of Object.entries(files)) m.write(path, text);
    const before = m.list(".");
    expectOneLine(m.attempt(["curate"]), "is not a Wellworn vault");
    expect(m.list(".")).toEqual(before);
  });

  test.each([
    ["format: 2\nnew_key: 1\n", "upgrade it"],
    ["format: 1\ncurator:\n  ready_confidence: lots\n", "config.yaml:3: `curator.ready_confidence` should be a number"],
    ["format: 1\npromotoin: ask\n", "config.yaml:2: `promotoin` is not a known setting"],
  ])("the settings %j get one line, and nothing changes", (config, message) => {
    const m = machine();
    addDraft(m, "good");
    m.write("config.yaml", config);
    expectOneLine(m.attempt(["curate"]), message);
    expect(m.subjects()).toHaveLength(1);
  });

  test("without git there is one line, and no vault", () => {
    const m = machine({ PATH: "/nowhere" });
    expectOneLine(m.attempt(["curate"]), "git was not found");
    expect(readdirSync(m.home)).toEqual([]);
  });

  test("a vault that was copied without its git folder opens whole", () => {
    const m = machine();
    addDraft(m, "good");
    rmSync(join(m.vault, ".git"), { recursive: true });
    expect(curated(m)).toEqual({ good: "promote" });
  });

  test("the person's git settings, hooks and GIT_DIR do not reach it", () => {
    const m = machine({ GIT_DIR: "/nowhere", GIT_INDEX_FILE: "/nowhere/index" });
    m.write("../hooks/reference-transaction", "#!/bin/sh\nexit 1\n");
    chmodSync(join(m.home, "hooks/reference-transaction"), 0o755);
    m.write("../ignore", "*.md\n");
    m.write(
      "../.gitconfig",
      "[commit]\ngpgSign=true\n[core]\nhooksPath=~/hooks\nexcludesFile=~/ignore\n[user]\nuseConfigOnly=true\n",
    );
    addDraft(m, "good");
    expect(curated(m)).toEqual({ good: "promote" });
  });
});

describe("a person's edits", () => {
  test("are committed first and on their own, without an editor's litter", () => {
    const m = machine();
    addDraft(m, "good");
    for (const path of ["drafts/.good.md.swp", "drafts/good.md~", ".obsidian/app.json"]) m.write(path, "x");
    symlinkSync("good.md", join(m.vault, "drafts/.#good.md"));
    m.run("curate");
    expect(m.subjects()).toEqual(["promote: good", "edit: drafts/good.md", "init: set up the vault"]);
  });

  test("that hold a secret stay on disk, and out of git and the cache", () => {
    const m = machine();
    const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    addDraft(m, "leaky", { more: `\nLog in with ${token}\n` });
    const { stdout, stderr } = m.attempt(["curate"]);
    expect(stderr).toMatch(/Not committed: drafts\/leaky.md:\d+: this line holds a secret/);
    expect(stdout + stderr + m.git("cat-file", "--batch-all-objects", "--batch")).not.toContain(token);
    const cache = readdirSync(join(m.vault, ".cache"), { recursive: true }).filter((path) => path.endsWith(".json"));
    expect(cache.map((path) => m.read(`.cache/${path}`)).join()).not.toContain(token);
    expect(m.read("drafts/leaky.md")).toContain(token);
  });

  test("that arrive while a plan is being made are kept, and the plan is made again", async () => {
    const m = machine();
    addDraft(m, "note");
    let attempts = 0;
    await writeVault(await openVault(m.vault), ({ commit }) => {
      const text = m.read("drafts/note.md");
      if (++attempts === 1) m.write("drafts/note.md", `${text}saved meanwhile\n`);
      commit([{ kind: "scan", summary: "test", changes: [write("drafts/note.md", `${text}planned\n`)] }]);
    });
    expect(m.read("drafts/note.md")).toMatch(/saved meanwhile\nplanned\n$/);
  });
});

describe("git at work", () => {
  function withConflict() {
    const m = machine();
    addDraft(m, "note", { confidence: 60 });
    m.run("curate");
    m.git("switch", "-c", "other");
    m.write("drafts/note.md", draftText("note", { confidence: 61 }));
    m.git("commit", "-am", "theirs");
    m.git("switch", "main");
    m.write("drafts/note.md", draftText("note", { confidence: 62 }));
    m.git("commit", "-am", "ours");
    return m;
  }

  test.each(["merge", "rebase", "cherry-pick", "revert"])("nothing is written during a %s", (operation) => {
    const m = withConflict();
    expect(() => m.git(operation, "other")).toThrow();
    addDraft(m, "good");
    const before = m.git("status", "--porcelain");
    expectOneLine(m.attempt(["curate"]), `a git ${operation} is under way`);
    expect(m.git("status", "--porcelain")).toBe(before);
  });

  test("nothing is written while a path is unmerged", () => {
    const m = withConflict();
    expect(() => m.git("merge", "--squash", "other")).toThrow();
    expectOneLine(m.attempt(["curate"]), "note.md is unmerged");
  });

  test("an abandoned index.lock is cleared", () => {
    const m = machine();
    addDraft(m, "good");
    m.write(".git/index.lock", "");
    utimesSync(join(m.vault, ".git/index.lock"), 1, 1);
    expect(curated(m)).toEqual({ good: "promote" });
  });
});

describe("the lock", () => {
  test("of a killed holder is taken over, and its half-written decision is finished", async () => {
    const m = machine();
    addDraft(m, "good");
    m.run("curate");
    const decided = m.git("rev-parse", "HEAD");
    m.git("reset", "--hard", "HEAD~");
    m.git("update-ref", "refs/wellworn/pending", decided);
    rmSync(join(m.vault, "drafts/good.md"));
    const dead = spawn(NODE, ["-e", "0"]);
    await once(dead, "exit");
    mkdirSync(join(m.vault, ".git/wellworn/lock"));
    writeFileSync(join(m.vault, `.git/wellworn/lock/${dead.pid}-${Math.floor(uptime())}-x`), "");
    m.write(".git/wellworn/at-work", "");
    m.write(".git/index.lock", "");

    expect(curated(m)).toEqual({});
    expect(m.git("rev-parse", "HEAD")).toBe(decided);
    expect(m.has("skills/good/SKILL.md")).toBe(true);
    expect(m.git("status", "--porcelain")).toBe("");
    expect(existsSync(join(m.vault, ".git/wellworn/lock"))).toBe(false);
  });

  test.each(["ledger/shop/2026-12/gone.md", "ledger/shop/2026-12"])(
    "of a holder that was killed just after it removed %s leaves no empty folder",
    (removed) => {
      const m = machine();
      m.run("curate");
      m.write("ledger/shop/2026-12/gone.md", "# Gone\n");
      m.git("add", "ledger");
      m.git("commit", "-m", "add");
      m.git("rm", "-r", "ledger/shop");
      m.git("commit", "-m", "remove");
      m.git("update-ref", "refs/wellworn/pending", "HEAD");
      m.git("reset", "--hard", "HEAD~");
      rmSync(join(m.vault, removed), { recursive: true });

      m.run("curate");
      expect(m.subjects()).toContain("remove");
      expect(m.has("ledger/shop")).toBe(false);
    },
  );

  test("lets curators that start at once promote a draft only once", async () => {
    const m = machine();
    addDraft(m, "good");
    const runs = Array.from({ length: 6 }, () => spawn(NODE, [CLI, "curate"], { env: m.env, stdio: "ignore" }));
    const codes = await Promise.all(runs.map(async (run) => (await once(run, "exit"))[0]));
    expect(codes).toEqual([0, 0, 0, 0, 0, 0]);
    expect(m.subjects().filter((subject) => subject.startsWith("promote"))).toHaveLength(1);
  });
});
