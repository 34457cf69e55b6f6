// A vault with many drafts, a long month, and a failure that keeps coming back.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { saveSessions, transcript } from "../support/transcript.ts";
import { accessibilityFindings, servedVault, texts, turnDark } from "./visit.ts";

const ERROR = "sh: 1: quokka: not found";
const PHONE = { viewport: { width: 360, height: 640 } };

const site = servedVault(() => {
  const m = machine();
  // From Tuesday 1 December: six sessions in one week, and three in the next.
  saveSessions(m.home, 9, (session, day) =>
    session.prompt(`Mend page ${day}`).fail("quokka build", ERROR, 127).run("pnpm exec quokka build").reply("Built."),
  );
  const long = transcript({ folder: "/home/dev/zoo", at: "2026-12-20T01:00:00Z" });
  for (let index = 0; index < 101; index++)
    long.prompt(`Now write the page about animal number ${index} of the park`).edit(`pages/${index}.md`).reply("Done.");
  long.save(m.home);
  transcript({ folder: "/home/dev/zoo", at: "2026-11-05T09:00:00Z" }).run("make feed").reply("Fed.").save(m.home);
  m.run("scan");
  m.run("curate");
  for (const [index, letter] of [..."abcdefghijk"].entries()) {
    addDraft(m, `wait-${letter}`, { hold: "later" });
    m.write(`drafts/wait-${letter}.md`, m.read(`drafts/wait-${letter}.md`).replace("# Title", `# Title ${20 - index}`));
  }
  return m;
});

test("the Overview opens with what keeps costing you, and each figure leads to its entries", async () => {
  const { failures, weeks } = site.m.json("report").costs;
  const page = await site.visit("");
  await texts(page, "h1").toEqual(["What keeps costing you"]);
  const row = page.locator(".costs li", { hasText: "quokka: not found" });
  expect((await row.locator(".figures b").allInnerTexts()).slice(0, 2)).toEqual(["9", String(failures[0].calls)]);
  expect(await row.locator(".badge").innerText()).toBe("in the handbook");
  expect(await page.locator(".chart .live").count()).toBe(1);

  const linked = () => page.locator(".entries a").evaluateAll((all) => all.map(({ href }) => href));
  const urls = ({ entries }) => entries.map((path) => site.url + path.replace(/md$/, "html"));
  const bars = weeks.filter(({ repeats }) => repeats > 0);
  expect(bars.map(({ repeats }) => repeats)).toEqual([5, 3]);
  for (const [link, behind] of [
    [row.locator(".figures a").nth(1), failures[0]],
    [page.locator(".toll .total").first(), failures[0]],
    [page.getByRole("link", { name: "3 repeated failures in 3 sessions" }), bars[1]],
  ]) {
    await link.click();
    await expect.poll(linked, { timeout: 20_000 }).toEqual(urls(behind));
    await page.goto(site.url);
  }
});

test("it is accessible and fits a phone, in light and dark", async () => {
  const page = await site.visit("", PHONE);
  expect(await accessibilityFindings(page)).toEqual([]);
  await turnDark(page);
  expect(await accessibilityFindings(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});

test("a public export has nothing of it, even over a private one", () => {
  const out = join(site.m.home, "out");
  site.m.run("site", "--out", out);
  expect(site.m.list(join(out, "costs")).length).toBeGreaterThan(2);
  site.m.run("site", "--out", out, "--public");
  expect(site.m.list(out)).toEqual([".wellworn-site.json", "assets", "index.html", "search"]);
  const all = [".wellworn-site.json", "index.html", "search/index.json", "search/guides.json"];
  for (const path of all) expect(readFileSync(join(out, path), "utf8")).not.toMatch(/quokka|cost|2026-1|timeZone/i);
});

test("the Overview lists as many drafts as it counts", async () => {
  const page = await site.visit("");
  const section = page.locator("section", { hasText: "Needs your decision" });
  await section.locator("summary").click();
  const count = Number(await section.locator("h2 .badge").innerText());
  expect([count > 10, await section.locator("li:visible").count()]).toEqual([true, count]);
});

test("drafts are sorted by the title that shows", async () => {
  const page = await site.visit("drafts.html?sort=title&action=hold");
  const titles = await page.locator(".drafts li:visible a", { hasText: "Title" }).allInnerTexts();
  expect([titles.length, titles]).toEqual([11, titles.toSorted()]);
});

test("on a phone, the panel of selected drafts is small and never hides the focus", async () => {
  const page = await site.visit("drafts.html?action=hold", PHONE);
  await page.locator("[data-draft]:visible input").first().focus();
  for (let ticked = 0; ticked < 11; ticked++) {
    await page.keyboard.press("Space");
    const [panel, focus] = [await page.locator("#picked").boundingBox(), await page.locator(":focus").boundingBox()];
    expect(panel.height).toBeLessThan(PHONE.viewport.height / 4);
    expect(focus.y + focus.height).toBeLessThanOrEqual(panel.y);
    for (const _ of ["link", "next box"]) await page.keyboard.press("Tab");
  }
});

test("the ledger jumps to a day, also one on a later page", async () => {
  const page = await site.visit("ledger.html");
  await page.getByRole("link", { name: "Thu 3 Dec 2026" }).click();
  await texts(page, ":target").toEqual(["Thu 3 Dec 2026"]);
  expect(page.url()).toContain("timeline/2026-12-2.html");
});

test("an entry leads to the ones before and after it in its session", async () => {
  const [{ path }] = site.m.json("search", '"animal number 50"', "--kind", "ledger");
  const page = await site.visit(path.replace(/md$/, "html"));
  await texts(page, ".pager a").toEqual([49, 51].map((number) => expect.stringContaining(`number ${number} `)));
  await page.locator("a[rel=next]").click();
  await texts(page, "h1").toEqual([expect.stringContaining("number 51 ")]);
});

test("an entry with no prompt shows its steps as work", async () => {
  const [{ path }] = site.m.json("search", '"make feed"', "--kind", "ledger");
  await texts(await site.visit(path.replace(/md$/, "html")), "main h2").toEqual(["Work", "Answer"]);
});
