import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

/** The program that the variable of that name gives, or else the first of these on the PATH. */
function findBrowser(variable: string, names: string[]): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on the PATH; install it, or set ${variable} to its program`);
  return found;
}

/** The system's Chromium, for the browser tests and benchmarks. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
}

/**
 * The system's Firefox, driven through WebDriver BiDi. Playwright is pinned for it: 1.66 sends a command that Firefox 157
 * does not know. Firefox ESR 140 lacks one that 1.58 sends.
 */
export function launchFirefox(): Promise<Browser> {
  return firefox.launch({ channel: "moz-firefox", executablePath: findBrowser("FIREFOX", ["firefox"]) });
}
