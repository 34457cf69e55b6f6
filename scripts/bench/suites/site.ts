import { appendFileSync, globSync, statSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../../browsers.ts";
import { type ServedSite, serveSite } from "../../serve-site.ts";
import type { Bench } from "../bench.ts";
import { ledgerVault } from "../ledger-vault.ts";
import { CLI, median, NODE, runCli } from "../measure.ts";
import { plainAstro } from "../plain-astro.ts";

const ENTRIES = 10_000;
const TYPED = "fix the pull request --base main";

/** In the page: from each keystroke to the results for it. */
const TIME_KEYSTROKES = `globalThis.delays = [];
addEventListener("keydown", (event) => { globalThis.pressed = event.timeStamp; }, true);
new MutationObserver(() => delays.push(performance.now() - pressed))
  .observe(document.querySelector("#results"), { attributeFilter: ["data-query"] });`;

async function timed(rounds: number, run: () => unknown): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return times;
}

function serve(home: string): Promise<ServedSite> {
  return serveSite(CLI, { node: NODE, cwd: home, env: { PATH: process.env.PATH, HOME: home } });
}

async function firstPage(home: string): Promise<void> {
  const { url, stop } = await serve(home);
  const response = await fetch(url);
  await response.text();
  stop();
  if (!response.ok) throw new Error(`the first page answered ${response.status}`);
}

async function keystrokes(home: string): Promise<number[]> {
  const [{ url, stop }, browser] = [await serve(home), await launchChromium()];
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.keyboard.press("/");
    await page.waitForSelector('#results[aria-busy="false"]', { state: "attached", timeout: 120_000 });
    await page.evaluate(TIME_KEYSTROKES);
    await page.keyboard.type(TYPED, { delay: 200 });
    return await page.evaluate("delays");
  } finally {
    await browser.close();
    stop();
  }
}

/** Uncompressed, with all that it loads until the search is opened. */
function heaviestPage(out: string): number {
  const sizeOf = (path: string): number => statSync(join(out, path)).size;
  const shared = ["site.css", "site.js", "theme.js", "icon.svg"].map((name) => sizeOf(`assets/${name}`));
  const pages = globSync("**/*.html", { cwd: out }).map(sizeOf);
  return shared.reduce((sum, size) => sum + size, Math.max(...pages));
}

export default async function site(bench: Bench): Promise<void> {
  const home = await ledgerVault(bench, ENTRIES);
  const [vault, out] = [join(home, ".wellworn"), bench.scratch()];
  const astro = { beside: "astro build", besideMs: median(await timed(1, plainAstro(bench.scratch(), vault))) };

  const [cold = 0, ...warm] = await timed(6, () => firstPage(home));
  bench.report({ work: `first page, ${ENTRIES} notes, the first time ever`, ms: cold, ...astro, goal: 1 / 30 });
  bench.report({ work: `first page, ${ENTRIES} notes`, ms: median(warm), ...astro, goal: 1 / 30 });

  const exportSite = (): string => runCli(["site", "--out", out], { home });
  const full = median(await timed(1, exportSite));
  const note = `heaviest page ${Math.round(heaviestPage(out) / 1000)} KB`;
  bench.report({ work: `full export, ${ENTRIES} notes`, ms: full, ...astro, goal: 1 / 2, note });

  const [draft = ""] = globSync("drafts/*.md", { cwd: vault });
  const edits = await timed(5, () => {
    appendFileSync(join(vault, draft), "\nOne more line.\n");
    exportSite();
  });
  bench.report({ work: `export after one edit, ${ENTRIES} notes`, ms: median(edits), ...astro, goal: 1 / 20 });

  const delays = await keystrokes(home);
  bench.report({
    ...{ work: `keystroke to results in the browser, ${ENTRIES} notes`, ms: median(delays) },
    ...{ beside: "the limit", besideMs: 50, goal: 1 },
    note: `slowest of ${delays.length}: ${Math.round(Math.max(...delays))} ms`,
  });
}
