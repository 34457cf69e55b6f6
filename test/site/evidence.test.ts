// What the site, `show` and `search` say of a draft must be what the ledger holds.
import { beforeAll, expect, test } from "vitest";
import { writeDemoHistory } from "../../src/demo/history.ts";
import { searchVault } from "../../src/looking/search.ts";
import { readSite } from "../../src/site/site.ts";
import { openVault } from "../../src/vault/vault.ts";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { saveSessions } from "../support/transcript.ts";
import { followTicks } from "./ticks.ts";

const m = machine();
const NEW_STEP = "## Procedure\n\n1. Run `make clean`\n";
let draft;

async function pageOf(path) {
  return (await readSite(await openVault(m.vault), "exported")).find(path.replace(/md$/, "html")).load();
}

/** For each step, how many runs have a tick there. */
async function ticksOf(path) {
  const { steps, runs } = (await pageOf(path)).evidence;
  return steps.map((_, index) => runs.filter(({ marks }) => marks[index].state === "taken").length);
}

function edit(path, from, to) {
  expect(m.read(path)).toMatch(from);
  m.write(path, m.read(path).replace(from, to));
}

beforeAll(() => {
  writeDemoHistory(m.home, Date.now());
  const stamp = (session, day) => {
    session.prompt("Stamp the catalogue").run("ls").run("pnpm run gen:catalog --strict").run("pnpm run verify:prices");
    if (day === 2) session.reply("Verified.").prompt("Now put the beta label on all of the catalogue's pages");
    session.run("./bin/stamp --label beta").reply("Stamped.");
  };
  saveSessions(m.home, 6, stamp, { folder: "/home/dev/press", at: "2026-03-02T09:00:00Z" });
  m.run("scan");
  draft = m.json("list", "drafts").find(({ path }) => m.read(path).includes("3. Run `./bin/stamp"));
});

test("every tick of every draft links to the step that it ticks, also in another entry than its run's", async () => {
  const ticks = await followTicks(m.vault);
  expect(ticks.filter(({ isRight }) => !isRight)).toEqual([]);
  expect(ticks.length).toBeGreaterThan(50);
  expect(ticks.some(({ isElsewhere }) => isElsewhere)).toBe(true);
});

test("a draft is dated by its newest run, and not by the scan", async () => {
  const { hits } = await searchVault(await openVault(m.vault), "stamp in drafts in march 2026");
  expect(hits.find(({ path }) => path === draft.path).at).toMatch(/^2026-03-07/);
  expect((await pageOf(draft.path)).facts).toContainEqual({ label: "Last seen", values: [{ text: "7 Mar 2026" }] });
});

test("a step that is added to a draft has no evidence, and the others keep theirs", async () => {
  const mined = m.read(draft.path);
  edit(draft.path, "## Procedure\n\n", NEW_STEP);
  expect(await ticksOf(draft.path)).toEqual([0, 6, 6, 6]);
  m.write(draft.path, mined);
});

test("promotion changes neither a draft's effects nor its risks, until its script is edited", () => {
  const before = m.json("show", draft.name);
  m.run("promote", draft.name);
  const script = `skills/${draft.name}/scripts/run.sh`;
  const [after, mined] = [m.json("show", draft.name), m.read(script)];
  expect([before.risks, after.risks]).toEqual([[], []]);
  for (const { effects } of [before, after]) expect(effects).toContain("Runs `pnpm` and `./bin/stamp`.");
  m.write(script, `${mined}make more\n`);
  expect(m.json("show", draft.name).risks).toEqual([{ source: script, reason: "comes with it and was not checked" }]);
  m.write(script, mined);
});

test("a step that is added to a skill has no evidence, also where the evidence is in the released form", async () => {
  const [skill, evidence] = ["SKILL", "EVIDENCE"].map((file) => `skills/${draft.name}/${file}.md`);
  edit(skill, "## Procedure\n\n", NEW_STEP);
  expect(await ticksOf(skill)).toEqual([0, 6, 6, 6]);
  expect((await followTicks(m.vault)).filter(({ isRight }) => !isRight)).toEqual([]);
  edit(evidence, /^Steps counted.*\n\n|(?<=: steps [\d, ]*\d) \(.*/gm, "");
  expect(await ticksOf(skill)).toEqual([0, 6, 6, 6]);
});

test("Effects lists each step that the procedure marks as risky, also two with one reason", async () => {
  addDraft(m, "wipe", { steps: ["npm publish", "cargo publish"] });
  const { risks, sections } = await pageOf("drafts/wipe.md");
  expect(JSON.stringify(sections).match(/"risks":\["/g)).toHaveLength(2);
  expect(risks.map(({ source }) => source)).toEqual(["npm publish", "cargo publish"]);
  expect(new Set(risks.map(({ reason }) => reason)).size).toBe(1);
});
