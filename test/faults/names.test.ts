import { execFileSync } from "node:child_process";
import { readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk, scansEnded } from "../support/connected.ts";
import { addDraft, curated, draftText } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { saveReleases } from "../support/release.ts";
import { transcript } from "../support/transcript.ts";
import { expectSound } from "./harness/outcome.ts";

const FORBIDDEN = /[<>:"|?*\\\p{Cc}]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/iu;

/** Windows and macOS could check these out. */
function expectPortable(m, ...folders) {
  const paths = m.git("ls-tree", "-r", "-t", "-z", "--name-only", "HEAD", ...folders).split("\0");
  expect(paths.filter((path) => FORBIDDEN.test(path))).toEqual([]);
  expect(new Set(paths.map((path) => path.toLowerCase().normalize())).size).toBe(paths.length);
}

test("a vault whose path has spaces, accents and quotes works from scan to hook", async () => {
  const m = desk();
  const vault = join(m.home, "Zoë's Cafe\u0301 $HOME & [notes]", "my vault");
  m.env.WELLWORN_VAULT = vault;
  saveReleases(m, 5, { folder: m.project });
  m.install();
  delete m.env.WELLWORN_VAULT;
  m.run("scan", "--vault", vault);
  const [{ command }] = JSON.parse(m.read("../.claude/settings.json")).hooks.SessionStart[0].hooks;
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "one", cwd: m.project });
  execFileSync("/bin/sh", ["-c", command], { env: m.env, input });
  await scansEnded(vault);
  const [name] = m.list(join(vault, "skills"));
  expect(realpathSync(join(m.project, ".claude/skills", name))).toBe(join(vault, ".live", name));
  expect(m.json("search", "catalog", "--vault", vault)).toContainEqual(expect.objectContaining({ kind: "skill" }));
  expect(m.has(".")).toBe(false);
  expectSound({ git: (...args) => m.gitIn(vault, ...args) });
});

test("projects, titles and drafts of any name get paths that every system can hold", () => {
  const m = machine();
  const names = [
    "Shop",
    "shop",
    "SHOP",
    "CON",
    "aux.",
    "com1",
    'a:b*?"<>|',
    "..",
    ".git",
    "caf\u00e9",
    "cafe\u0301",
    "店",
  ];
  for (const [index, name] of names.entries()) {
    const session = transcript({ folder: `/srv/${index}/${name}`, at: new Date(Date.UTC(2026, 11, index + 1)) });
    writeFileSync(join(m.home, `${index}.jsonl`), session.prompt(`${name} build`).run("make").reply("Built.").text());
  }
  expect(m.json("scan", m.home).added).toBe(names.length);
  const typed = ["NUL", "Deploy", "deploy", '"lpt1"', '"a:b?"'];
  for (const [index, name] of typed.entries()) {
    addDraft(m, name, {
      file: index,
      status: "approved",
      project: `p${index}`,
      description: "Do it.",
      steps: [`make t${index}`],
    });
  }
  m.run("curate");
  expect(m.list("skills")).toHaveLength(typed.length);
  expectPortable(m);
  expectSound(m);
});

test("a scan keeps clear of a person's file whose name differs only in case", () => {
  const [m, other] = [machine(), machine()];
  saveReleases(other, 3);
  other.run("scan");
  const [file] = other.list("drafts");
  addDraft(m, "mine", { file: file.replace(".md", "").toUpperCase(), confidence: 60 });
  m.run("scan", join(other.home, ".claude"));
  expect(m.list("drafts")).toHaveLength(2);
  expectPortable(m);
});

test.runIf(process.platform === "linux")("a person's oddly named files are kept, and stop nothing", () => {
  const m = machine();
  const odd = ["Twin", "twin", "con", 'a:b*"c"', "new\nline", "back\\slash", "-rf", ":(top)x", "[a] #1 %20"];
  for (const [index, file] of odd.entries()) addDraft(m, `odd-${index}`, { file, status: "approved" });
  const notUtf8 = Buffer.concat([Buffer.from(join(m.vault, "drafts/caf")), Buffer.from("\xe9.md", "latin1")]);
  writeFileSync(notUtf8, draftText("latin"));
  for (const path of ["notes/git~1", "notes/a\\..\\b"]) m.write(path, "mine");
  symlinkSync("circle.md", join(m.vault, "drafts/circle.md"));

  const { status, stderr } = m.attempt(["curate"]);
  expect({ status, named: stderr.match(/rename it/g)?.length }, stderr).toEqual({ status: 0, named: 3 });
  expect(m.list("skills")).toEqual(odd.map((_, index) => `odd-${index}`));
  expectPortable(m, "skills", "decisions");
  const commits = m.subjects();
  expect(Object.values(curated(m))).toEqual(["keep", "keep"]);
  expect(m.subjects()).toEqual(commits);
  m.run("undo", "--yes");
  expect(m.list("skills")).toHaveLength(odd.length - 1);
  expect(readFileSync(notUtf8, "utf8")).toContain("name: latin");
  m.git("fsck", "--strict");
});
