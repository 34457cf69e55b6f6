import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJudgement, readRedTeam } from "../../src/forge/answers.ts";
import { judgeProbe, readProbes } from "../../src/forge/routing.ts";
import { addDraft } from "../support/drafts.ts";
import { answering } from "../support/fake-agent.ts";
import { MUST_LOAD, routingText } from "../support/forge-roles.ts";
import { smithy } from "./smithy.ts";

test("the probes alone use ROUTING.md, compete with the other skills, and change nothing", () => {
  const shop = smithy();
  addDraft(shop, "lint");
  shop.run("promote", "ship", "lint");
  shop.write("skills/ship/ROUTING.md", routingText(MUST_LOAD, ["one", "two", "three"]));
  expect(shop.outcome("ship", "--probes")).toMatchObject({ code: 0, status: "passed", calls: 6 });
  expect(shop.calls().at(-1)).toMatchObject({
    prompt: "three",
    files: expect.arrayContaining([".claude/skills/lint"]),
  });
  shop.script({ loads: "true" });
  expect(shop.outcome("ship", "--probes")).toMatchObject({ code: 2, status: "missed" });
  expect(shop.list("drafts")).toEqual([]);
  expect(shop.json("report", "ship").skills[0]).toMatchObject({ probes: 2, uses: [] });
});

test("prompts are written once for a draft that has none", () => {
  const shop = smithy();
  expect([1, 2].map(() => shop.outcome("ship", "--probes").calls)).toEqual([7, 6]);
});

test("a starter skill is probed without being installed", () => {
  const shop = smithy();
  shop.script({ skill: "hand-off-session" });
  const routing = readFileSync(join(import.meta.dirname, "../../starters/hand-off-session/ROUTING.md"), "utf8");
  expect(shop.outcome("hand-off-session", "--probes").calls).toBe(6);
  for (const { prompt } of shop.calls()) expect(routing).toContain(prompt);
});

test("a skill that the host did not offer passes no probe", () => {
  const observed = { commands: [], loaded: [], offered: ["other"] };
  expect(judgeProbe({ prompt: "hello", mustLoad: false }, "ship", observed).outcome).toBe("unmeasured");
});

test("routing prompts are read however they were saved, and a bad file is named", () => {
  const clean = readProbes("ROUTING.md", routingText());
  const typed = routingText()
    .replace(/^- (.*)/gm, "* “$1”")
    .replace("Must load", "must load:");
  expect(readProbes("ROUTING.md", `\ufeff${typed.replaceAll("\n", "\r\n")}`)).toEqual(clean);
  expect(() => readProbes("ROUTING.md", routingText(["one"]))).toThrow("`## Must load` needs a list of 3");
  expect(() => readProbes("ROUTING.md", routingText(["a", "b", "/ship"]))).toThrow("ROUTING.md:7");
});

test("a verdict is read through Markdown, and never from the form that was only repeated", () => {
  expect(readRedTeam("**PURPOSE:** docs\n- **Blocker**: None.\n## Verdict: **Clean**.").isClean).toBe(true);
  expect(readRedTeam("PURPOSE: docs\nBLOCKER: no path\nVERDICT: clean").isClean).toBe(false);
  expect(() => readRedTeam("PURPOSE: docs\nVERDICT: clean if there is no blocker, or else blocked")).toThrow();
  expect(() => readJudgement("CRITERION 1: met, unmet or unmeasured\nVERDICT: pass", ["a"])).toThrow();
  expect(readJudgement("Criterion 1: met — it ran\nVerdict: PASS", ["a"]).criteria[0].text).toBe(
    'criterion "a": it ran',
  );
});

test("a second opinion is asked neutrally, and its answer goes into WHY-ARCHIVED.md", () => {
  const shop = smithy();
  shop.run("promote", "ship");
  const retire = ["tier", "ship", "archived", "--second-opinion", "--yes"];
  answering(shop, "Hard to say.");
  expect(shop.attempt(retire).stderr).toContain("ship is as it was");
  const lastCall = answering(shop, "Step 1 names the wrong target.\nVERDICT: fix");
  shop.run(...retire);
  expect(lastCall().prompt).toContain("make ship");
  expect(lastCall().prompt).not.toMatch(/archiv/i);
  expect(shop.read("archive/ship/WHY-ARCHIVED.md")).toMatch(/said fix[\s\S]*Step 1 names the wrong target/);
});
