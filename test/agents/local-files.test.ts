import { lstatSync, readFileSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { LINK, linkedSkill, withoutLinks } from "../support/linked.ts";

const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;
const FILES = {
  ".env": "PIN=marker\n",
  "config/settings.json": `{"marker": "${TOKEN}"}\n`,
  "out/dump.csv": "marker,b,c\n".repeat(2_200_000),
  "logo.png": Buffer.from("\0\xffmarker", "latin1"),
  "node_modules/left/index.js": "// marker\n",
  "vendor/.git/HEAD": "marker\n",
  ...Object.fromEntries(Array.from({ length: 120 }, (_, i) => [`pages/${i}.txt`, `marker ${i}\n`])),
};

function save(m, folder) {
  for (const [path, content] of Object.entries(FILES)) m.write(`${folder}/${path}`, content);
  symlinkSync("../elsewhere", join(m.vault, folder, "data"));
}

function expectIn(m, folder) {
  const differing = Object.entries(FILES).filter(
    ([path, content]) => !readFileSync(join(m.vault, folder, path)).equals(Buffer.from(content)),
  );
  expect(differing.map(([path]) => path)).toEqual([]);
  expect(readlinkSync(join(m.vault, folder, "data"))).toBe("../elsewhere");
}

function expectOutOfGit(m) {
  m.git("add", "--all");
  expect(m.git("status", "--porcelain")).toBe("");
  expect(m.git("cat-file", "--batch-all-objects", "--batch")).not.toMatch(/marker|elsewhere/);
}

test.each([
  ["a linked skill's folder", (name) => `../.claude/skills/${name}`],
  ["a skill's folder in the vault", (name) => `skills/${name}`],
])("files saved in %s stay there and out of git, wherever the skill goes", (_, folderOf) => {
  const m = linkedSkill();
  save(m, folderOf("tidy"));
  expect(m.attempt(["scan"]).stderr).toMatch(/out of git: .*\.env/);
  expect(m.attempt(["scan"]).stderr).not.toContain("out of git");
  expect(m.attempt(["doctor"]).stdout).toMatch(/logo\.png/);
  expect(m.list("drafts")).toEqual([]);
  expectIn(m, folderOf("tidy"));
  expectOutOfGit(m);

  rmSync(join(m.vault, ".cache"), { recursive: true });
  m.run("tier", "tidy", "cold");
  m.run("tier", "tidy", "hot");
  m.run("undo", m.git("log", "--format=%h", "--grep=^promote"), "--yes");
  m.run("promote", "tidy");
  m.run("rename", "tidy", "sweep");
  expectIn(m, folderOf("sweep"));
  expect(m.list("skills")).toEqual(["sweep"]);

  expect(m.attempt(["dismiss", "sweep"]).stderr).toContain(join(m.vault, ".kept"));
  expectOutOfGit(m);
  m.run("restore", "sweep");
  m.run("uninstall");
  m.install();
  expectIn(m, folderOf("sweep"));
  expectOutOfGit(m);
  expect(m.list("drafts")).toEqual([]);
});

test("a file of the skill into which a key was typed stays as typed, and one that loses its secret is proposed", () => {
  const m = linkedSkill();
  m.write("skills/tidy/config.json", '{"key": ""}\n');
  m.run("curate");
  m.write(`${LINK}/config.json`, `{"key": "${TOKEN}"}\n`);
  m.write(`${LINK}/notes.md`, `Use ${TOKEN}.\n`);
  m.run("edit", "tidy", "--set", "description=Tidy up.");
  expect([m.read(`${LINK}/config.json`), m.read(`${LINK}/notes.md`)].join()).toMatch(/ghp_.*ghp_/s);
  expect(m.list("drafts")).toEqual([]);
  m.write(`${LINK}/notes.md`, "Use the key.\n");
  rmSync(join(m.vault, LINK, "config.json"));
  m.run("promote", "tidy");
  expect([m.read("skills/tidy/notes.md"), m.read(`${LINK}/config.json`)]).toEqual(["Use the key.\n", '{"key": ""}\n']);
});

test("a binary file that the person adds to git is the skill's, also after its folder is renamed by hand", () => {
  const m = linkedSkill();
  m.write("skills/tidy/logo.png", FILES["logo.png"]);
  m.run("curate");
  m.git("add", "--force", "skills/tidy/logo.png");
  m.run("curate");
  renameSync(join(m.vault, "skills/tidy"), join(m.vault, "skills/sweep"));
  m.run("curate");
  expect(m.git("ls-files", "skills")).toContain("skills/sweep/logo.png");
  expect(m.attempt(["doctor"]).stdout).not.toContain("logo.png");
});

test("local files follow a skill that was written by hand, and one that ignores them itself", () => {
  const m = linkedSkill();
  m.write("skills/mop/SKILL.md", "---\nname: mop\ndescription: Mop the floor.\n---\nMop.\n");
  m.write("skills/mop/.gitignore", "notes.txt\n");
  m.write("skills/mop/notes.txt", "mine");
  m.run("rename", "mop", "wipe");
  expect([m.list("skills"), m.read("skills/wipe/notes.txt")]).toEqual([["tidy", "wipe"], "mine"]);
  expect(m.git("ls-files", "skills/wipe")).not.toContain("notes.txt");
});

test("where copies stand in for links, local files outlast a rename and an uninstall", () => {
  const m = linkedSkill(withoutLinks(desk()));
  expect(lstatSync(join(m.vault, LINK)).isDirectory()).toBe(true);
  m.write(`${LINK}/.env`, "PIN=marker\n");
  m.write(`${LINK}/node_modules/left/index.js`, "left");
  m.run("rename", "tidy", "sweep");
  expect(m.read("../.claude/skills/sweep/.env")).toBe("PIN=marker\n");
  m.run("uninstall");
  expect(m.has("../.claude")).toBe(false);
  m.install();
  expect(m.read("../.claude/skills/sweep/node_modules/left/index.js")).toBe("left");
});

test("a bundle leaves out a .env that no scan has seen yet", () => {
  const m = linkedSkill();
  m.write("skills/tidy/.env", "PIN=marker\n");
  m.run("bundle", "tidy", "--format", "plugin", "--out", join(m.home, "out"));
  expect(Object.values(m.snapshot()).join()).toMatch(/^(?!.*marker).*make tidy/s);
});
