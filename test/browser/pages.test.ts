import { once } from "node:events";
import { existsSync, globSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { accessibilityFindings, IN_FIREFOX, servedVault, texts, turnDark } from "./visit.ts";

const site = servedVault();
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Exports the site, and serves it as any static host would, under /team/vault/. */
async function hosted(name, ...args) {
  const root = join(site.m.home, name);
  site.m.run("site", "--out", join(root, "team/vault"), ...args);
  const server = createServer(({ url }, response) => {
    const file = join(root, decodeURIComponent(new URL(url, "http://localhost").pathname));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const base = `http://127.0.0.1:${server.address().port}/team/vault/`;
  return { base, pages: globSync("**/*.html", { cwd: join(root, "team/vault") }).map((path) => base + path) };
}

/** Follows every link, and returns the pages that it reached. */
async function crawl(page, base) {
  const seen = new Set([`${base}index.html`]);
  const [anchored, places] = [new Set(), new Set()];
  for (const url of seen) {
    expect([url, (await page.goto(url)).status()]).toEqual([url, 200]);
    const links = await page.locator("a").evaluateAll((all) => all.map(({ href }) => href));
    for (const link of links.filter((href) => href.startsWith("http"))) {
      expect(link.startsWith(base), link).toBe(true);
      if (link.includes("#")) anchored.add(link.replace(/\?[^#]*/, ""));
      seen.add(link.replace(/[?#].*/, ""));
    }
    for (const id of await page.locator("[id]").evaluateAll((all) => all.map(({ id }) => id)))
      places.add(`${url}#${id}`);
  }
  expect([...anchored].filter((link) => !places.has(link))).toEqual([]);
  return [...seen].sort();
}

test("under a sub-path every exported page is linked, no link is broken, and search works", async () => {
  const { base, pages } = await hosted("private");
  const page = await site.visit(`${base}index.html`);
  expect(await crawl(page, base)).toEqual(pages.sort());
  await page.keyboard.press("/");
  await page.keyboard.type("db:migrate");
  await page.locator('#results[data-query="db:migrate"] a').click();
  await texts(page, ".steps samp").toEqual([expect.stringContaining("PG::UndefinedTable")]);
});

test("an export that is read in another time zone agrees with its own search", async () => {
  const { base } = await hosted("private");
  // The sessions began at 09:00 UTC, which is the evening before in Pago Pago.
  const page = await site.visit(`${base}index.html?q=publish+on+2026-12-03&kind=ledger`, {
    timezoneId: "Pacific/Pago_Pago",
  });
  await texts(page, "#results .meta").toEqual(["ledger · shop · Thu 3 Dec 2026"]);
  await page.locator("#results a").click();
  await texts(page, ".eyebrow time").toEqual(["3 Dec 2026, 09:00"]);
});

test("opened from disk, an export's filters work, and its Search button says what a search needs", async () => {
  const out = join(site.m.home, "private/team/vault");
  site.m.run("site", "--out", out);
  const page = await site.visit(pathToFileURL(join(out, "drafts.html")).href);
  await page.locator("select[name=project]").selectOption("blog");
  await texts(page, "#shown").toEqual([expect.stringMatching(/^1 of \d drafts$/)]);
  await page.getByRole("button", { name: "Search" }).click();
  await texts(page, "dialog [role=status]").toEqual([expect.stringContaining("To search, run “wellworn site”")]);
});

test("a public export has no broken link, and its search finds its skills", async () => {
  const path = "skills/build-docs/SKILL.md";
  site.m.write(path, site.m.read(path).replace("provisional", "trusted"));
  const { base, pages } = await hosted("public", "--public");
  const page = await site.visit(`${base}index.html?q=docs`);
  await texts(page, "#results .meta").toEqual(["skill · every project"]);
  expect(await crawl(page, base)).toEqual(pages.sort());
  expect(await accessibilityFindings(page)).toEqual([]);
});

test.each([
  ["light", 1280],
  ["dark", 360],
])("every kind of page is accessible and fits, in %s at %i pixels", async (colorScheme, width) => {
  const notes = [site.m.mined.path, site.m.json("search", "rollback")[0].path, "skills/build-docs/SKILL.md"];
  const lists = ["index", "drafts", "skills", "ledger", "projects", "projects/shop", "report", "log", "archive"];
  const page = await site.visit("", { colorScheme, viewport: { width, height: 800 } });
  if (IN_FIREFOX && colorScheme === "dark") await turnDark(page);
  for (const name of [...lists, ...notes, "archive/unwanted.md", "drafts/broken.md"]) {
    await page.goto(`${site.url}${name.replace(/\.md$/, "")}.html`);
    expect(await accessibilityFindings(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(width);
  }
});

test("the chosen theme stays from page to page", async () => {
  const page = await site.visit("", { colorScheme: "light" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await turnDark(page);
  await page.goto(`${site.url}log.html`);
  expect(await background()).not.toBe(light);
});

test.skipIf(IN_FIREFOX)("without JavaScript the pages read, and show no control that would do nothing", async () => {
  const page = await site.visit("drafts.html", { javaScriptEnabled: false });
  expect(await page.locator(":is(button, select, input):visible").count()).toBe(0);
  await page.getByRole("link", { name: site.m.mined.title }).click();
  await texts(page, "main").toEqual([expect.stringMatching(/npm publish.*promote.*Evidence/s)]);
});
