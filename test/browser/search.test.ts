import { expect, test } from "vitest";
import { accessibilityFindings, servedVault, texts } from "./visit.ts";

const site = servedVault();
const ROLLBACK = "Rollback the Café menu 数据库迁移";
const TITLES = "#results .title";

test("it finds flags, task names, parts of paths, accents and CJK as you type, and marks them", async () => {
  const page = await site.visit("log.html");
  await page.keyboard.press("/");
  for (const [typed, marked] of [
    ["--force-with-lease", "force-with-lease"],
    ["db:migrate", "db:migrate"],
    ["menu/pri", "menu/prices"],
    ["cafe", "Café"],
    ["数据库", "数据库"],
  ]) {
    await page.getByRole("combobox", { name: "Search" }).fill(typed);
    await texts(page, "#results mark").toContain(marked);
    await texts(page, TITLES).toEqual([ROLLBACK]);
  }
});

test("it ranks as the command does", async () => {
  for (const query of ["publish", "docs", "r", "run zebra"]) {
    const expected = site.m.json("search", query).map(({ path }) => `${site.url}${path.replace(/md$/, "html")}`);
    const page = await site.visit(`index.html?q=${query}`);
    await page.waitForSelector('#results[aria-busy="false"]');
    expect(expected.length).toBeGreaterThan(1);
    expect(await page.locator("#results a").evaluateAll((links) => links.map(({ href }) => href))).toEqual(expected);
  }
});

test("the keyboard alone opens it, picks a result and leaves it", async () => {
  const page = await site.visit("drafts.html");
  await page.keyboard.press("Control+k");
  await page.keyboard.press("Escape");
  expect(await page.getByRole("dialog").isVisible()).toBe(false);
  await page.keyboard.press("Control+k");
  await page.keyboard.type("publish");
  await page.waitForSelector('#results[aria-busy="false"][data-query="publish"]');
  expect(await accessibilityFindings(page)).toEqual([]);
  const second = await page.locator("#result-1").getAttribute("href");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(second);
});

test("filters work from the menus and in words, and the URL brings them back", async () => {
  const page = await site.visit("index.html?q=rollback+yesterday");
  await texts(page, "dialog [role=status]").toEqual([expect.stringMatching(/^1 result on \w+ \d+ \w+ \d+\.$/)]);
  await page.getByRole("combobox", { name: "Search" }).fill("hugo");
  await page.getByLabel("Project").selectOption("shop");
  await texts(page, "dialog [role=status]").toEqual(["Nothing found in shop."]);
  await page.getByRole("combobox", { name: "Search" }).fill("make");
  await page.getByLabel("Kind").selectOption("Archive");

  const shared = await site.visit(page.url());
  await texts(shared, "#results .why").toEqual(["Run make unwanted"]);
});
