// Two repositories that are mounted at one path, as in a dev container.
import { join } from "node:path";
import { expect, test } from "vitest";
import { entriesOf } from "../support/captured.ts";
import { desk } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { addHandbook } from "../support/live-handbook.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

const FLOWS = {
  shop: ["make catalogs", "./tools/merge.sh --prune", "make verify-catalogs"],
  payroll: ["make payslips", "./tools/seal.sh", "make verify-payslips"],
};
let day = 0;

function work(m, folder, name, { pushes = true } = {}) {
  const session = transcript({ folder, at: new Date(Date.UTC(2026, 10, ++day)) }).prompt(`Work on ${name}`);
  for (const command of FLOWS[name]) session.run(command);
  if (pushes) session.run("git push", `To example.com:acme/${name}.git`);
  session.save(m.home);
}

const entriesIn = (m, project) => m.git("ls-files", `ledger/${project}`).split("\n").filter(Boolean);

test("two repositories are told apart in whatever language git names them", () => {
  const sessions = ["shop", "shop", "payroll", "payroll"].map((name) => {
    const session = transcript({ folder: "/app", at: new Date(Date.UTC(2026, 9, ++day)) }).prompt("Work on it");
    for (const command of FLOWS[name]) session.run(command);
    return session.run("git pull", `Depuis example.com:acme/${name}\n   1a2b3c4..5d6e7f8  main -> origin/main`);
  });
  expect(
    entriesOf(...sessions)
      .map(({ project }) => project)
      .sort(),
  ).toEqual(["payroll", "payroll", "shop", "shop"]);
});

test("a start gets the skills of the repository that is mounted now", async () => {
  const m = desk();
  const folder = m.addProject("workspace");
  m.gitIn(folder, "remote", "add", "origin", "https://example.com/acme/payroll.git");
  work(m, folder, "shop");
  work(m, folder, "shop", { pushes: false });
  work(m, folder, "payroll");
  m.run("scan");
  expect([entriesIn(m, "shop").length, entriesIn(m, "payroll").length]).toEqual([2, 1]);
  addDraft(m, "tidy", { project: "shop" });
  addDraft(m, "seal", { project: "payroll" });
  m.install();
  m.run("curate");
  for (const [name, skills] of Object.entries({ payroll: ["seal"], shop: ["tidy"], blog: [] })) {
    m.gitIn(folder, "remote", "set-url", "origin", `https://example.com/acme/${name}.git`);
    await m.start({ cwd: folder });
    expect(m.list(join(folder, ".claude/skills"))).toEqual(skills);
  }
});

test("decisions about a project that is split go where their evidence went, and those without any to both parts", () => {
  const m = machine();
  for (const name of ["shop", "payroll"]) work(m, "/workspace", name);
  m.run("scan");
  // As a release that took them for one project filed them.
  const [shop] = entriesIn(m, "shop");
  const payroll = entriesIn(m, "payroll")[0].replace("payroll", "shop");
  const evidence = (path) => `\n## Evidence\n- [run](../${path})\n`;
  const line = { text: "Seal the payslips: `./tools/seal.sh`", archived_by: "person" };
  addHandbook(m, { commands: [line], rules: ["Work on a branch."] });
  const note = "archive/shop-handbook-commands-0.md";
  m.write(note, m.read(note) + evidence(payroll));
  addDraft(m, "seal", { more: evidence(payroll) });
  addDraft(m, "catalogs", { more: evidence(shop) });
  addDraft(m, "by-hand");
  m.run("dismiss", "seal");
  m.run("promote", "catalogs", "by-hand");
  m.git("mv", entriesIn(m, "payroll")[0], payroll);
  m.git("commit", "--message", "File them together");

  expect(m.run("scan")).toMatch(/Split +shop is now shop and payroll/);
  expect(entriesIn(m, "payroll")).toHaveLength(1);
  expect(m.read("archive/seal.md")).toMatch(/^project: payroll$[\s\S]*\(\.\.\/ledger\/payroll\//m);
  expect(m.read("skills/catalogs/SKILL.md")).toMatch(/project: shop$/m);
  expect(m.read("skills/by-hand/SKILL.md")).toContain("shop, payroll");
  const lines = (project) => m.read(`skills/${project}-handbook/SKILL.md`).match(/(?<=^- ).*/gm);
  expect(lines("shop")).toEqual(["Work on a branch."]);
  expect(lines("payroll")).toEqual([line.text, "Work on a branch."]);
  expect(m.json("log", "--project", "payroll").map(({ name }) => name)).toContain("seal");
  expect(m.git("status", "--porcelain")).toBe("");
});

test.each([
  ["forgetting", ["forget", "--project", "payroll", "--yes"]],
  ["excluding", ["config", "exclude.projects", "payroll"]],
])("%s one of them keeps all its sessions out, and lets the other's in", (_, command) => {
  const m = machine();
  work(m, "/workspace", "shop");
  if (command[0] === "config") m.run(...command);
  work(m, "/workspace", "payroll");
  work(m, "/workspace", "payroll", { pushes: false });
  m.run("scan");
  if (command[0] === "forget") m.run(...command);
  work(m, "/workspace", "shop");
  m.run("scan");
  expect(entriesIn(m, "").map((path) => /ledger\/(\w+).*-on-(\w+)/.exec(path).slice(1).join())).toEqual([
    "shop,shop",
    "shop,shop",
  ]);
});
