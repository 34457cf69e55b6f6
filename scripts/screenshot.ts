// node scripts/screenshot.ts: takes the manual's picture again, from the demo vault. Build first.
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { CLI, runCli } from "./bench/measure.ts";
import { launchChromium } from "./browsers.ts";
import { serveSite } from "./serve-site.ts";

const home = mkdtempSync(join(tmpdir(), "wellworn-screenshot-"));
const vault = /--vault (\S+)/.exec(runCli(["demo"], { home, env: { TMPDIR: home } }))?.[1] ?? "";
// As an installed command with the default vault, so that the picture shows no path.
symlinkSync(CLI, join(home, "wellworn"));
const env = { PATH: home + delimiter + process.env.PATH, HOME: home, WELLWORN_VAULT: vault };
const [{ url, stop }, browser] = [await serveSite(CLI, { cwd: home, env }), await launchChromium()];
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
  await page.goto(new URL("drafts/shop-publish-release.html", url).href);
  await page.screenshot({ path: join(import.meta.dirname, "../docs/images/site.png") });
} finally {
  await browser.close();
  stop();
  rmSync(home, { recursive: true, force: true });
}
