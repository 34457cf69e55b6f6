import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withoutCredentials } from "../../src/vault/remote.ts";
import { addDraft } from "../support/drafts.ts";
import { CLI, machine, NODE } from "../support/machine.ts";
import { change } from "../support/release.ts";
import { everything, pair } from "./pair.ts";

/** The remote has the first machine's draft, and the second has one of its own. */
function apart() {
  const both = pair();
  addDraft(both.a, "theirs");
  both.sync(both.a);
  addDraft(both.b, "ours", { confidence: undefined });
  both.b.run("curate");
  return both;
}

function expectRefusal({ b, remote }, message, args = [remote.url, "--yes"]) {
  const state = () => [
    everything(b),
    b.git("for-each-ref"),
    b.git("status", "--porcelain"),
    b.read(".git/config"),
    remote.tip(),
  ];
  const before = state();
  const { status, stderr } = b.attempt(["sync", ...args]);
  expect(stderr).toMatch(/^wellworn: [^\n]+\n$/);
  expect(stderr).toMatch(message);
  expect(status).toBeGreaterThan(0);
  expect(state()).toEqual(before);
  expect(b.has(".cache/sync")).toBe(false);
}

function script(path, lines) {
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${lines}\n`);
  chmodSync(path, 0o755);
}

/** Adds one file to the remote, past the checks of git's own index. */
function plant({ url, git }, base, path, mode, content) {
  const file =
    mode === "160000"
      ? `M ${mode} ${base} ${path}\n`
      : `M ${mode} inline ${path}\ndata ${content.length}\n${content}\n`;
  const input = `commit refs/heads/main\ncommitter T <t@example.com> 1 +0000\ndata 0\nfrom ${base}\n${file}`;
  execFileSync("git", ["fast-import", "--quiet", "--force"], { cwd: url, input });
  expect(git("rev-parse", "main")).not.toBe(base);
}

test("the first sync says what the ledger holds and asks, and so does one with another remote", () => {
  const both = apart();
  const { b, remote, sync } = both;
  expectRefusal(both, /no remote yet/, []);
  expectRefusal(both, /pass --yes/, [remote.url]);
  expect(b.attempt(["sync", remote.url]).stdout).toContain("prompts and commands");
  sync(b);
  expect(b.run("sync")).toMatch(/^In step/);
  b.git("remote", "set-url", "origin", join(b.home, "elsewhere"));
  expectRefusal(both, /pass --yes/, []);
});

describe("a remote that fails", () => {
  test("to answer gives one line, and no vault is made for it", () => {
    const both = apart();
    expectRefusal(both, /nothing was synced: .*nowhere cannot be reached \(.*not appear to be a git/, [
      "nowhere",
      "--yes",
    ]);
    expectRefusal(both, /no git URL/, ["--yes", "--", "--upload-pack=true"]);
    const a = machine();
    expect(a.attempt(["sync", "nowhere", "--yes"]).status).toBe(1);
    expect(existsSync(a.vault)).toBe(false);
  });

  test("to take the push gives its reason, and nothing is merged", () => {
    const both = apart();
    script(join(both.remote.url, "hooks/pre-receive"), "echo this branch is protected >&2; exit 1");
    expectRefusal(both, /nothing was synced: .*did not take the push \(this branch is protected/);
  });

  test("because another machine pushed first is merged again", () => {
    const { a, b, remote, sync } = apart();
    addDraft(a, "racer");
    const [receive, raced] = [join(b.home, "receive"), join(b.home, "raced")];
    const race = `env -i PATH="$PATH" HOME=${a.home} ${NODE} ${CLI} sync >&2 </dev/null`;
    script(receive, `case "$2" in *receive-pack*) mkdir ${raced} 2>/dev/null && ${race};; esac\nexec sh -c "$2"`);
    // Only the person's own git settings know this host.
    b.write(join(b.home, ".gitconfig"), `[core]\nsshCommand = ${receive}\n[ssh]\nvariant = simple\n`);
    b.run("sync", `vault.invalid:${remote.url}`, "--yes");
    expect(existsSync(raced)).toBe(true);
    expect(b.list("drafts")).toEqual(["ours.md", "racer.md", "theirs.md"]);
    expect(sync(a).received.changed).toBe(true);
  });

  test("is never named with the token in its URL", () => {
    const urls = [
      "https://me:s3cr@t@example.com/v.git",
      "https://token@example.com/v.git",
      "ssh://git:pw@example.com/v",
    ];
    expect(urls.map(withoutCredentials)).toEqual([
      "https://example.com/v.git",
      "https://example.com/v.git",
      "ssh://git@example.com/v",
    ]);
  });
});

describe("a remote's content", () => {
  test("is not merged if its format is newer, its settings cannot be read, or it is no vault", () => {
    const both = apart();
    const base = both.remote.tip();
    for (const [config, message] of [
      ["format: 2\nnovel: 1\n", /has format 2, and this Wellworn reads 1; upgrade it/],
      ["format: 1\npromotion: always\n", /config.yaml in .*:2: /],
      ["name: some-app\n", /is not a Wellworn vault/],
    ]) {
      plant(both.remote, base, "config.yaml", "100644", config);
      expectRefusal(both, message);
    }
  });

  test("cannot write outside the vault's own files", () => {
    const both = apart();
    const base = both.remote.tip();
    for (const [path, mode, content, message] of [
      [".git/hooks/post-commit", "100755", "true", /\.git/],
      ["drafts/../../out.md", "100644", "x", /'\.\.'|only git/],
      [".live/ship/SKILL.md", "100644", "x", /only git or Wellworn/],
      [".Cache/x.json", "100644", "x", /only git or Wellworn/],
      ["skills/ship/notes", "120000", "../../../notes", /leads out/],
      ["skills/ship/notes", "120000", both.b.home, /leads out/],
      ["skills/ship/notes", "120000", "../../.git/config", /leads out/],
      ["skills/ship/notes", "120000", "inner/../../../..", /leads out/],
      ["skills/ship/notes", "120000", "notes", /a link to a link/],
      ["skills", "120000", "drafts", /a link where/],
      ["skills/ship/tool", "160000", "", /submodule/],
      ["big.bin", "100644", "x".repeat(21 * 1024 * 1024), /over 20 MB/],
    ]) {
      plant(both.remote, base, path, mode, content);
      expectRefusal(both, message);
    }
    plant(both.remote, base, "skills/ship/notes", "120000", "../../drafts/theirs.md");
    both.sync(both.b);
    expect(both.b.read("skills/ship/notes")).toContain("name: theirs");
  });

  test("changes what this machine captures or where it writes only after asking", () => {
    const both = apart();
    const { a, b, meet, sync } = both;
    a.run("config", "exclude.projects", "client");
    meet();
    a.run("config", "curator.archive_days", "30");
    sync(a);
    expect(b.run("sync")).toContain("curator.archive_days: 14 → 30");
    change(a, "config.yaml", /projects: .*client.*/, "projects: []");
    a.run("config", "hosts.codefuse_skills", "~/elsewhere");
    sync(a);
    expectRefusal(both, /pass --yes/, []);
    expect(b.attempt(["sync"]).stdout).toMatch(/exclude.projects[\s\S]*elsewhere/);
    expect(sync(b).settings).toHaveLength(2);
  });

  test("may be a new repository's README, on a branch of another name", () => {
    const { a, remote, meet } = pair();
    const input =
      "commit refs/heads/trunk\ncommitter T <t@example.com> 1 +0000\ndata 0\nM 644 inline README.md\ndata 2\nhi\n";
    execFileSync("git", ["fast-import", "--quiet"], { cwd: remote.url, input });
    meet();
    expect([a.read("README.md"), remote.git("branch", "--format=%(refname:short)")]).toEqual(["hi", "trunk"]);
  });
});

test("a link out of this vault is not sent, since every other machine would refuse it", () => {
  const both = apart();
  symlinkSync("../../notes.md", join(both.b.vault, "drafts/outside.txt"));
  both.b.run("curate");
  expectRefusal(both, /"drafts\/outside.txt" in this vault is a link that leads out/);
});

test("a file with a pasted secret is neither sent nor overwritten", () => {
  const both = apart();
  const { a, b, remote, meet, sync } = both;
  meet();
  const token = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
  change(b, "drafts/theirs.md", "# Title", `# Title\nexport GITHUB_TOKEN=${token}`);
  expect(b.run("sync")).toContain("Not sent: drafts/theirs.md");
  change(a, "drafts/theirs.md", "# Title", "# Other");
  sync(a);
  expectRefusal(both, /cannot be committed here: drafts\/theirs.md/);
  expect(everything(remote)).not.toContain(token);
});
