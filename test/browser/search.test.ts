import { expect, test } from "vitest";
import { daysAgo } from "../support/drafts.ts";
import { saveSessions } from "../support/transcript.ts";
import { accessibilityFindings, servedVault, texts } from "./visit.ts";

const site = servedVault();
const ROLLBACK = "Rollback the Café menu 数据库迁移";
const STATUS = "dialog [role=status]";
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
  await texts(page, STATUS).toEqual([expect.stringMatching(/^1 result on \w+ \d+ \w+ \d+\.$/)]);
  await page.getByRole("combobox", { name: "Search" }).fill("hugo");
  await page.getByLabel("Project").selectOption("shop");
  await texts(page, STATUS).toEqual(["Nothing found in shop."]);
  await page.getByRole("combobox", { name: "Search" }).fill("make");
  await page.getByLabel("Kind").selectOption("Archive");

  const shared = await site.visit(page.url());
  await texts(shared, "#results .why").toEqual(["Run make unwanted"]);
});

test("a time that is typed overrules the menu's", async () => {
  const page = await site.visit("index.html?q=publish+from+november+to+december+2026&kind=ledger&when=today");
  await texts(page, STATUS).toEqual(["6 results in the ledger, from Sun 1 Nov 2026 to Thu 31 Dec 2026."]);
  expect(await page.getByLabel("Time").isDisabled()).toBe(true);
  await page.getByRole("combobox", { name: "Search" }).fill("publish");
  await texts(page, STATUS).toEqual([expect.stringMatching(/^Nothing found in the ledger, on /)]);
});

test("Enter before the results have come opens the best of what was typed, and not of what stood there", async () => {
  const page = await site.visit("index.html?q=publish");
  await page.waitForSelector('#results[aria-busy="false"] a');
  // In one task, so that no answer can come between the two.
  await page.getByRole("combobox", { name: "Search" }).evaluate((input) => {
    input.value = "db:migrate";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  });
  await texts(page, "h1").toEqual([ROLLBACK]);
});

test("an open search finds what a scan adds, and shows all of more than twenty results", async () => {
  const page = await site.visit("log.html?q=quokka+in+the+ledger");
  await texts(page, STATUS).toEqual(["Nothing found in the ledger."]);
  const ask = (session, day) => session.prompt(`Why is quokka ${day} slow?`).run(`./probe-${day}`).reply("It naps.");
  saveSessions(site.m.home, 41, ask, { folder: "/home/dev/zoo", at: daysAgo(60) });
  site.m.run("scan");
  await texts(page, STATUS).toEqual(["The best 20 of 41 results in the ledger."]);
  await page.getByRole("button", { name: "Show more" }).click();
  await texts(page, TITLES).toHaveLength(40);
  for (let step = 0; step < 20; step++) await page.keyboard.press("ArrowDown");
  await texts(page, STATUS).toEqual(["41 results in the ledger."]);
  expect(await page.locator("[aria-selected=true]").getAttribute("id")).toBe("result-40");
});
