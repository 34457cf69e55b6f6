import { execSync } from "node:child_process";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, launchFirefox } from "../../scripts/browsers.ts";
import { serveSite } from "../../scripts/serve-site.ts";
import { CLI } from "../support/machine.ts";
import { siteVault } from "../support/site-vault.ts";

/** Playwright can neither turn off Firefox's scripts nor grant it the clipboard. */
export const IN_FIREFOX = process.env.WELLWORN_TEST_BROWSER === "firefox";
export const CLIPBOARD = IN_FIREFOX ? {} : { permissions: ["clipboard-read", "clipboard-write"] };

/** A served vault and a browser, for all the tests of a file. */
export function servedVault(makeVault = siteVault) {
  const site = {};
  beforeAll(async () => {
    site.m = makeVault();
    Object.assign(site, await serveSite(CLI, { env: site.m.env }), {
      browser: await (IN_FIREFOX ? launchFirefox() : launchChromium()),
    });
  });
  afterAll(async () => {
    await site.browser?.close();
    site.stop?.();
  });

  /** The test fails if the page logs an error, shows a dialog or asks another origin for anything. `mayFail` allows error pages. */
  site.visit = async (address, { mayFail, ...options } = {}) => {
    const url = new URL(address, site.url);
    const context = await site.browser.newContext({ timezoneId: "UTC", ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(20_000);
    const isAllowed = (text) => mayFail && text.includes("the server responded with a status");
    page.on(
      "console",
      (message) => message.type() === "error" && !isAllowed(message.text()) && faults.push(message.text()),
    );
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => new URL(request.url()).origin === url.origin || faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url.href);
    return page;
  };
  return site;
}

/** Waits until the texts of what a selector finds are as expected. */
export function texts(page, selector) {
  return expect.poll(() => page.locator(selector).allInnerTexts(), { timeout: 20_000 });
}

/** Runs the command that a button of this name copies. */
export async function runCopied({ m }, page, name) {
  const button = page.getByRole("button", { name: `Copy: ${name}` }).first();
  await button.click();
  const command = IN_FIREFOX
    ? await button.evaluate(({ parentElement }) => parentElement.querySelector("code").textContent)
    : await page.evaluate(() => navigator.clipboard.readText());
  execSync(command, { env: m.env, stdio: "pipe" });
}

/** By the site's own switch, since Playwright cannot set Firefox's colour scheme. */
export async function turnDark(page) {
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
}

export async function accessibilityFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  return violations.map(({ id, nodes }) => `${id} on ${page.url()}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
