import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/chromium.ts";
import { serveSite } from "../../scripts/serve-site.ts";
import { CLI } from "../support/machine.ts";
import { siteVault } from "../support/site-vault.ts";

/** A served vault and a browser, for all the tests of a file. */
export function servedVault() {
  const site = {};
  beforeAll(async () => {
    site.m = siteVault();
    Object.assign(site, await serveSite(CLI, { env: site.m.env }), { browser: await launchChromium() });
  });
  afterAll(async () => {
    await site.browser?.close();
    site.stop?.();
  });

  /** The test fails if the page logs an error, shows a dialog or asks another origin for anything. */
  site.visit = async (address, options = {}) => {
    const url = new URL(address, site.url);
    const context = await site.browser.newContext({ timezoneId: "UTC", ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(20_000);
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url().startsWith(url.origin) || faults.push(request.url()));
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

export async function accessibilityFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  return violations.map(({ id, nodes }) => `${id} on ${page.url()}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
