import { existsSync, globSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { addSkill } from "../sharing/skills.ts";
import { addDraft } from "../support/drafts.ts";
import { expectOneLine, machine } from "../support/machine.ts";
import { siteVault } from "../support/site-vault.ts";

let m;
beforeAll(() => {
  m = siteVault();
});

function filesOf(out) {
  const paths = globSync(["**", ".*"], { cwd: out }).filter((path) => statSync(join(out, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(out, path), "utf8")]));
}

test("a later export writes only what changed, and ends as a fresh one would", () => {
  const [out, fresh] = [join(m.home, "again"), join(m.home, "fresh")];
  m.run("site", "--out", out);
  expect(m.run("site", "--out", out)).toContain(" 0 written, 0 removed");

  m.write("drafts/blog-theme.md", `${m.read("drafts/blog-theme.md")}\nMind the quokka.\n`);
  expect(m.run("site", "--out", out)).toContain(" 3 written, 0 removed");
  expect(filesOf(out)["drafts/blog-theme.html"]).toContain("Mind the quokka.");

  m.run("dismiss", m.mined.name);
  rmSync(join(out, "ledger.html"));
  m.run("site", "--out", out);
  m.run("site", "--out", fresh);
  expect(existsSync(join(out, `drafts/${m.mined.name}.html`))).toBe(false);
  expect(filesOf(out)).toEqual(filesOf(fresh));
});

test("a folder that holds other things is refused, and so is one in the vault", () => {
  m.write(join(m.home, "mine/notes.txt"), "mine");
  expect(m.attempt(["site", "--out", "mine"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("holds other"),
  });
  expect(filesOf(join(m.home, "mine"))).toEqual({ "notes.txt": "mine" });
  expect(m.attempt(["site", "--out", join(m.vault, "site")]).stderr).toContain("is in the vault");
  expect(m.attempt(["site", "--public"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--out") });
});

test("files added to an export stay, and an edited manifest removes nothing outside it", () => {
  const out = join(m.home, "kept");
  m.run("site", "--out", out);
  m.write(join(out, "CNAME"), "example.com");
  m.write(join(m.home, "outside.html"), "mine");
  m.write(join(out, ".wellworn-site.json"), JSON.stringify({ build: "", files: [["../outside.html", "1"]] }));
  m.run("site", "--out", out);
  expect([m.has(join(out, "CNAME")), m.has(join(m.home, "outside.html"))]).toEqual([true, true]);
});

test("a private export is closed to other users and to git, and never replaces a public one", () => {
  const out = join(m.home, "pages");
  m.git("init", "--quiet", out);
  const state = () => [statSync(out).mode & 0o777, m.git("-C", out, "status", "--porcelain") !== ""];
  m.run("site", "--out", out);
  expect(state()).toEqual([0o700, false]);
  m.run("site", "--out", out, "--public");
  expect(state()).toEqual([0o755, true]);
  expect(m.attempt(["site", "--out", out]).stderr).toContain("holds a public export");
  expect(m.has(join(out, "ledger.html"))).toBe(false);
});

test("a project's name cannot lead a page out of the folder", () => {
  addDraft(m, "stray", { project: "../../_" });
  m.run("site", "--out", join(m.home, "deep/site"));
  expect(m.list(join(m.home, "deep"))).toEqual(["site"]);
});

test("a public export holds the trusted skills alone, even over a private one", () => {
  const out = join(m.home, "public");
  const entry = m.json("search", "rollback")[0];
  const added = `\nLogs are in /home/dana/logs. Use when asked for work like "mend the ziggurat".\n\nAs in [${entry.title}](../../${entry.path}).\n\n## Evidence\nSeen on the ziggurat.\n`;
  m.write("skills/build-docs/SKILL.md", m.read("skills/build-docs/SKILL.md").replace("provisional", "trusted") + added);
  m.run("site", "--out", out);
  m.run("site", "--out", out, "--public");

  const files = filesOf(out);
  const own = Object.keys(files).filter((path) => !path.startsWith("assets/"));
  expect(own.sort()).toEqual([
    ".wellworn-site.json",
    "index.html",
    "search/guides.json",
    "search/index.json",
    "skills/build-docs/SKILL.html",
  ]);
  expect(m.list(out)).toEqual([".wellworn-site.json", "assets", "index.html", "search", "skills"]);
  expect(files["search/guides.json"]).toContain("just site");
  const all = own.map((path) => files[path]).join("\n");
  for (const secret of [m.home, "dana", "Rollback", "ledger", "ziggurat", "shop", "wellworn.js"]) {
    expect(all).not.toContain(secret);
  }
});

test("an imported draft's page names what is missing, as `show` does", () => {
  const box = machine();
  const body = "Read references/forms.md.\n\n```sh\nabsent-program --fill\n```\n";
  box.run("import", addSkill(box, "pdf", { body }));
  box.run("site", "--out", "out");
  const listed = /<dt>Missing<\/dt>(.*?)<\/div>/s.exec(box.read("../out/drafts/pdf.html"))[1];
  const { missing } = box.json("show", "pdf");
  expect(missing).toHaveLength(2);
  for (const need of missing) expect(listed).toContain(need.replaceAll("`", ""));
});

test.runIf(process.platform === "linux")("a folder that cannot be made is an error, and no endless wait", () => {
  // The program's own folder under /proc exists, and answers that a new one in it does not.
  expectOneLine(m.attempt(["site", "--out", "/proc/self/a/site"], { timeout: 60_000 }), "/proc/self/a cannot be made");
});
