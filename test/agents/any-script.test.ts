import { join } from "node:path";
import { expect, test } from "vitest";
import { earlierProjectName, nameForHosts, slugify } from "../../vault-schema/names.ts";
import { desk } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { transcript } from "../support/transcript.ts";

test("a name keeps its script, and hosts get a Latin one that no other name has", () => {
  const names = ["部署", "残量", "Deploy 部署", "Сборка Й", "배포 하기", "ビルド", "نشر", "𠮷".repeat(40)].map((name) =>
    slugify(name),
  );
  expect(names.slice(2, 6)).toEqual(["deploy-部署", "сборка-й", "배포-하기", "ビルド"]);
  expect(names.map((name) => slugify(name.normalize("NFD")))).toEqual(names);
  expect(names.map((name) => nameForHosts(name.normalize("NFD")))).toEqual(names.map(nameForHosts));
  expect(new Set(names.map(nameForHosts)).size).toBe(names.length);
  for (const name of names) expect(nameForHosts(name)).toMatch(/^(?:skill|deploy)-[\da-f]{8}$/);
  expect([slugify("Café Łódź"), nameForHosts("cafe-lodz")]).toEqual(["cafe-lodz", "cafe-lodz"]);
});

test("a skill and its project in another script are linked, loaded, edited, renamed, found and bundled", async () => {
  const m = desk();
  const folder = m.addProject("Мой Магазин");
  const session = () => transcript({ folder, at: new Date(Date.now() + 60_000) }).prompt("Собери каталог");
  session().run("make catalog").save(m.home);
  m.run("scan");
  addDraft(m, "сборка", { project: "Мой Магазин" });
  m.install();
  await m.start({ cwd: folder });
  const link = (name) => join(folder, ".claude/skills", nameForHosts(name), "SKILL.md");
  expect(m.read(link("сборка"))).toContain(`\nname: ${nameForHosts("сборка")}\n`);
  expect(m.gitIn(folder, "status", "--porcelain")).toBe("");

  session().skill(nameForHosts("сборка")).run("make сборка").save(m.home);
  m.write(link("сборка"), `${m.read(link("сборка"))}\nЕщё одна строка.\n`);
  m.run("scan");
  expect(m.run("report", "сборка")).toMatch(/worked/);
  m.run("promote", "сборка");
  expect(m.read("skills/сборка/SKILL.md")).toMatch(/^name: сборка$[\s\S]*Ещё одна строка/m);

  m.run("rename", nameForHosts("сборка"), "Новый каталог".normalize("NFD"));
  expect(m.list(join(folder, ".claude/skills"))).toEqual([nameForHosts("новый-каталог")]);
  for (const project of ["Мой Магазин".normalize("NFD"), earlierProjectName("Мой Магазин")]) {
    expect(m.run("search", "каталог", "--project", project)).toContain("новый-каталог");
  }
  m.run("check", "новый-каталог");
  const out = join(m.home, "out");
  const [{ path }] = m.json("bundle", "--format", "plugin", "--out", out).bundled;
  expect(m.read(join(path, "SKILL.md"))).toContain(`\nname: ${nameForHosts("новый-каталог")}\n`);
  m.run("site", "--out", join(m.home, "site"));
  expect(m.read("../site/projects/мой-магазин.html")).toContain(encodeURIComponent("новый-каталог"));

  m.run("forget", "--project", "мой-магазин", "--yes");
  expect(m.git("-c", "core.quotePath=false", "log", "--all", "--stat=300")).not.toMatch(/магазин|сборка|каталог/i);
});
