// An open page keeps up with the vault, and says nothing that is no longer so.
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decisionWord } from "../../src/text/verdict-words.ts";
import { addDraft, draftText } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { CLIPBOARD, runCopied, servedVault, texts } from "./visit.ts";

const site = servedVault(() => {
  const m = machine();
  for (const name of ["tidy", "lint", "pack"]) addDraft(m, name);
  m.run("curate");
  return m;
});

test("the page for broken settings has its styles, and gives way once they are mended", async () => {
  const config = site.m.read("config.yaml");
  site.m.write("config.yaml", "format: 1\ncurator: [");
  const page = await site.visit("skills.html", { mayFail: true });
  await texts(page, "h1").toEqual(["The vault cannot be read"]);
  expect(await page.locator(".top").evaluate((bar) => getComputedStyle(bar).display)).toBe("flex");
  site.m.write("config.yaml", config);
  await texts(page, "h1").toEqual(["Skills"]);
});

test("the page for a missing note shows it once it is there, and follows it through any renaming", async () => {
  const page = await site.visit("drafts/sweep.html", { mayFail: true });
  await texts(page, "h1").toEqual(["There is no such page"]);
  addDraft(site.m, "sweep", { confidence: 60 });
  await texts(page, ".eyebrow .name").toEqual(["sweep"]);
  site.m.run("rename", "sweep", "dust");
  await texts(page, ".eyebrow .name").toEqual(["dust"]);
  renameSync(join(site.m.vault, "drafts/dust.md"), join(site.m.vault, "drafts/my own.md"));
  await texts(page, ".file").toEqual(["drafts/my own.md"]);
});

test("the page of a draft that has a skill's name follows the draft", async () => {
  addDraft(site.m, "tidy", { confidence: 60, steps: ["cargo fmt"] });
  const page = await site.visit("drafts/tidy.html", { mayFail: true });
  site.m.run("dismiss", "drafts/tidy.md");
  await texts(page, ".file").toEqual(["archive/tidy.md"]);
});

test("the Log keeps a promotion that was undone or reverted, as `log` does", async () => {
  const page = await site.visit("log.html");
  site.m.run("undo", "lint");
  site.m.git("revert", "--no-edit", site.m.json("log", "pack")[0].commit);
  const logged = site.m
    .json("log")
    .map((decision) => [decision.name, decisionWord(decision), ...(decision.undone ? ["undone"] : [])]);
  expect(logged).toEqual(expect.arrayContaining(["lint", "pack"].map((name) => [name, "promote", "undone"])));
  await texts(page, ".rows .title > *").toEqual(logged.flat());
});

test("History offers only the rollbacks that would work", async () => {
  const OFFERS = ".change > :is(.commands, .why)";
  const offers = (page) => expect.poll(() => page.locator(OFFERS).allTextContents(), { timeout: 20_000 });
  const [path, like] = ["skills/lint/SKILL.md", (...starts) => starts.map((start) => expect.stringContaining(start))];
  site.m.run("promote", "lint");
  site.m.run("tier", "lint", "cold");
  const page = await site.visit("skills/lint/SKILL.html", CLIPBOARD);
  const earlier = ["Roll back this", "would refuse", "It has been undone"];
  await offers(page).toEqual(like("Roll back this", ...earlier));

  const committed = site.m.read(path);
  site.m.write(path, committed.replace("tier: cold", "tier: hot"));
  await offers(page).toEqual(like("--source=HEAD", "not committed", "not committed", "not committed", "been undone"));
  await runCopied(site, page, "Roll back");
  expect(site.m.read(path)).toBe(committed);

  site.m.write("skills/own/SKILL.md", "---\nname: own\ndescription: My own.\n---\nRun `make own`.\n");
  site.m.run("curate");
  await offers(await site.visit("skills/own/SKILL.html")).toEqual(like("no text before it"));
});

test("a draft that cannot be read stays in the list", async () => {
  const page = await site.visit("drafts.html");
  site.m.write("drafts/torn.md", draftText("torn", { confidence: "lots" }));
  await texts(page, ".rows .title > *").toEqual(expect.arrayContaining(["drafts/torn.md", "cannot be read"]));
  rmSync(join(site.m.vault, "drafts/torn.md"));
});

test("a paused curator is not said to promote, and a draft that waits says so once", async () => {
  addDraft(site.m, "fresh", { project: "blog", steps: ["hugo mod tidy"] });
  const page = await site.visit("drafts/fresh.html");
  await texts(page, ".notice b").toEqual(["The curator will promote it:"]);
  site.m.run("config", "curator.paused", "true");
  await texts(page, ".notice b").toEqual(["The curator is paused, and would otherwise promote it:"]);
  await texts(await site.visit(""), "h2").toContainEqual(expect.stringContaining("would do, once resumed"));
  addDraft(site.m, "fresh", { hold: "ask Dana" });
  await texts(page, ".notice").toEqual(["Waits for you: ask Dana"]);
});
