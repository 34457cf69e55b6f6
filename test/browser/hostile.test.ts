import { expect, test } from "vitest";
import { addDraft } from "../support/drafts.ts";
import { transcript } from "../support/transcript.ts";
import { servedVault, texts } from "./visit.ts";

const site = servedVault();

const MARKUP = `<img src=x onerror=alert(1)>"'><script>alert(2)</script>`;
const LINES = [
  "<script>alert(3)</script>",
  '<iframe src="https://example.com"></iframe>',
  "<style>main { display: none }</style>",
  'Inline <a href="javascript:alert(4)">markup</a> too',
  "[click](javascript:alert(5))",
  "[click](JaVa&#x53;cript:alert(6))",
  "[data](data:text/html,x)",
  "[far](//example.com/x)",
  "![pixel](https://example.com/pixel.png)",
  "[reference][r]",
  "[r]: javascript:alert(7)",
  "Keep --force and {braces} as typed",
];

async function expectInert(page) {
  expect(await page.locator(":is(main, dialog) :is(script, img, iframe, style, [onerror])").count()).toBe(0);
  const links = await page.locator("a").evaluateAll((all) => all.map(({ href }) => href));
  expect(links.filter((href) => !href.startsWith(site.url) && !/^(vscode|cursor|zed|obsidian):/.test(href))).toEqual(
    [],
  );
}

test("markup, scripts, links and images in a draft stay text on every page that shows it", async () => {
  const more = `\n## ${MARKUP}\n\n${LINES.join("\n\n")}\n\n\`\`\`${MARKUP}\n</pre>${MARKUP}\n\`\`\``;
  const quoted = JSON.stringify(MARKUP);
  addDraft(site.m, "hostile", { file: "é #1 100%", description: quoted, category: quoted, hold: quoted, more });
  const page = await site.visit("drafts.html");
  await expectInert(page);
  await page.locator("li", { hasText: "onerror" }).getByRole("link").click();
  for (const line of [...LINES, MARKUP]) await texts(page, "main").toEqual([expect.stringContaining(line)]);
  await expectInert(page);

  await page.goto(`${site.url}?q=onerror`);
  await texts(page, "#results .why").toEqual([MARKUP]);
  await expectInert(page);
});

test("markup in a transcript stays text in the ledger", async () => {
  transcript().prompt(`Why ${MARKUP}`).fail(`make '<b>x</b>'`, `Error: ${MARKUP}`).reply(MARKUP).save(site.m.home);
  site.m.run("scan");
  const page = await site.visit(site.m.json("search", "onerror", "--kind", "ledger")[0].path.replace(/md$/, "html"));
  await texts(page, ".steps code").toEqual(["make '<b>x</b>'"]);
  await texts(page, "main").toEqual([expect.stringContaining("<script>alert(2)</script>")]);
  await expectInert(page);
});

test("a query in a shared URL stays text", async () => {
  const page = await site.visit(`?q=zzzz&in=${encodeURIComponent(MARKUP)}`);
  await texts(page, "dialog [role=status]").toEqual([`Nothing found in ${MARKUP}.`]);
  await expectInert(page);
});

test("a broken note gets a page that names its fault", async () => {
  const page = await site.visit("");
  await page.getByRole("link", { name: "drafts/broken.md" }).click();
  await texts(page, ".notice").toEqual([expect.stringMatching(/^Line 4: confidence should be a number/)]);
});
