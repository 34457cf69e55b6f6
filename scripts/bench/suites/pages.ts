// One page of each type, from a running `wellworn site`.
import { globSync } from "node:fs";
import { join } from "node:path";
import * as addresses from "../../../src/site/addresses.ts";
import { serveSite } from "../../serve-site.ts";
import type { Bench } from "../bench.ts";
import { CLI, NODE } from "../measure.ts";
import { atEachSize, type Case, type Trial } from "../sizes.ts";

async function open(home: string): Promise<Trial> {
  const { url, stop } = await serveSite(CLI, { node: NODE, cwd: home, env: { PATH: process.env.PATH, HOME: home } });
  const first = (pattern: string): string => globSync(pattern, { cwd: join(home, ".wellworn") }).sort()[0] ?? "";
  const pages = {
    overview: addresses.HOME,
    drafts: addresses.DRAFTS,
    "a draft": addresses.noteAddress(first("drafts/*.md")),
    skills: addresses.SKILLS,
    "a skill": addresses.noteAddress(first("skills/*/SKILL.md")),
    ledger: addresses.LEDGER,
    "an entry": addresses.noteAddress(first("ledger/**/*.md")),
    projects: addresses.PROJECTS,
    report: addresses.REPORT,
    log: addresses.LOG,
    archive: addresses.ARCHIVE,
  };
  async function load(address: string): Promise<void> {
    const response = await fetch(new URL(addresses.toUrl(address), url));
    await response.text();
    if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  }
  const cases = Object.entries(pages).map(([name, address]): [string, Case] => [
    `page: ${name}`,
    { run: () => load(address) },
  ]);
  return { cases: Object.fromEntries(cases), close: stop };
}

export default function pages(bench: Bench): Promise<void> {
  return atEachSize(bench, open);
}
