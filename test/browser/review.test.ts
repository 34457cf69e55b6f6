import { expect, test } from "vitest";
import { CLIPBOARD, runCopied, servedVault, texts } from "./visit.ts";

const site = servedVault();
const ROWS = ".drafts > li:visible .meta";

test("a draft shows its effects and risks first, and its evidence leads to the ledger and back", async () => {
  const page = await site.visit("");
  await page.getByRole("link", { name: site.m.mined.title, exact: true }).click();
  await texts(page, "main h2").toEqual(expect.arrayContaining(["Effects", "Procedure", "Evidence"]));
  expect((await page.locator("main h2").allInnerTexts()).slice(0, 2)).toEqual(["Effects", "Procedure"]);
  expect(await page.locator(".code.risky code").allInnerTexts()).toEqual(["npm publish"]);
  expect(await page.locator(".bars li").first().innerText()).toMatch(/^support\s+\d+\/\d+$/);
  const points = (await page.locator(".bars li > :last-child").allInnerTexts()).map((text) => text.replace("−", "-"));
  expect(points.reduce((sum, text) => sum + Number.parseInt(text, 10), 0)).toBe(site.m.mined.confidence);
  expect(await page.getByRole("link", { name: "VS Code" }).getAttribute("href")).toBe(
    `vscode://file${site.m.vault}/${site.m.mined.path}`,
  );

  const differing = page.locator(".grid tbody tr:has(.skipped)");
  expect([await page.locator(".grid tbody tr").count(), await differing.count()]).toEqual([6, 1]);
  await differing.getByRole("link", { name: "Step 3: taken" }).click();
  await texts(page, ".steps :target code").toEqual(["./scripts/stamp.sh --all"]);
  await texts(page, ".steps code").toEqual(["pnpm run check:licenses", "./scripts/stamp.sh --all", "npm publish"]);
  await page.getByRole("link", { name: site.m.mined.name }).click();
  await texts(page, "h1").toEqual([site.m.mined.title]);
});

test("drafts are filtered and sorted, and the URL keeps the choice", async () => {
  const page = await site.visit("drafts.html");
  await page.getByLabel("Sort by").selectOption("sessions");
  await texts(page, ROWS).toEqual([9, 6, 5].map((sessions) => expect.stringContaining(`${sessions} sessions`)));
  for (const [label, value, left] of [
    ["Project", "blog", "9 sessions"],
    ["Category", "error-recovery", "5 sessions"],
    ["State", "hold", "6 sessions"],
    ["Confidence", "80", "6 sessions"],
  ]) {
    const menu = page.locator(".filters").getByRole("combobox", { name: new RegExp(`^${label}`) });
    await menu.selectOption(value);
    await page.reload();
    await texts(page, ROWS).toEqual([expect.stringContaining(left)]);
    await menu.selectOption("");
  }
});

test("a skill links to the skills that it names, and they link back", async () => {
  const page = await site.visit("skills/build-docs/SKILL.html");
  await page.locator(".role-related").getByRole("link", { name: "lint-docs" }).click();
  await texts(page, ".facts > div").toContainEqual(expect.stringMatching(/^Referred to by\s+build-docs$/));
});

test("saving a note refreshes its open page, and a promotion takes the page along", async () => {
  const page = await site.visit("drafts/fix-cache.html");
  site.m.write("drafts/fix-cache.md", site.m.read("drafts/fix-cache.md").replace("# Title", "# Mend the cache"));
  await texts(page, "h1").toEqual(["Mend the cache"]);
  await runCopied(site, await site.visit("drafts/fix-cache.html", CLIPBOARD), "Promote");
  await page.waitForURL("**/skills/fix-cache/SKILL.html");
});

test("saving a ledger entry refreshes its open page", async () => {
  const [{ path }] = site.m.json("search", "rollback");
  const page = await site.visit(path.replace(/md$/, "html"));
  site.m.write(path, site.m.read(path).replace("# Rollback", "# Undo"));
  await texts(page, "h1").toEqual([expect.stringMatching(/^Undo the/)]);
});

test("a skill's history shows each diff, with a command that rolls it back", async () => {
  const path = "skills/lint-docs/SKILL.md";
  const before = site.m.read(path);
  site.m.write(path, before.replace("make lint-docs", "make lint-all"));
  site.m.run("curate");
  const page = await site.visit("skills/lint-docs/SKILL.html", CLIPBOARD);
  await texts(page, "details[open] :is(del, ins)").toEqual(["− 1. Run `make lint-docs`", "+ 1. Run `make lint-all`"]);
  await runCopied(site, page, "Roll back");
  expect(site.m.read(path)).toBe(before);
});

test("ticking drafts gives one command, which leaves out those that a filter hides", async () => {
  const page = await site.visit("drafts.html", CLIPBOARD);
  expect(await page.locator("#picked").isVisible()).toBe(false);
  await page.getByLabel("Select blog-theme").check();
  await page.getByLabel(`Select ${site.m.mined.name}`).check();
  await texts(page, "#picked code").toContainEqual(expect.stringMatching(`promote ${site.m.mined.name} blog-theme$`));
  await page.locator("select[name=project]").selectOption("blog");
  await runCopied(site, page, "Dismiss");
  expect([site.m.has("archive/blog-theme.md"), site.m.has(site.m.mined.path)]).toEqual([true, true]);
});
