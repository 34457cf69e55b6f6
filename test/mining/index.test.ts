import { describe, expect, test } from "vitest";
import { generateLedger } from "../../scripts/generate/ledger.ts";
import { matchFindings } from "../../src/curator/matching.ts";
import { mine, mineAll, sessions } from "./ledger.ts";

const ROUTINE = ["acmectl cache clear", "acmectl index rebuild --full"];
const plain = (findings) => JSON.stringify(findings);

test("the order of the entries does not matter", () => {
  const entries = generateLedger({ seed: 1, entries: 300, projects: 2 });
  const findings = mine(entries);
  expect(findings.length).toBeGreaterThan(2);
  expect(plain(mine(entries.toSorted((a, b) => (a.id < b.id ? -1 : 1))))).toBe(plain(findings));
});

test("a draft keeps its id and name while its confidence grows", () => {
  const [[early], [late]] = [3, 12].map((count) => mine(sessions(count, () => ROUTINE)));
  expect(late).toMatchObject({ id: early.id, name: early.name });
  expect(late.confidence).toBeGreaterThan(early.confidence);
  expect(late.evidenceText).toMatch(/support \d+\/20, held later \d+\/20, consistency \d+\/15, purpose \d+\/20, news/);
});

test("the parts of a confidence add up to it", () => {
  for (const { confidence, evidenceText } of mine(generateLedger({ seed: 2, entries: 400, projects: 2 }))) {
    const points = [...evidenceText.matchAll(/(\d+)\/\d+(?=[,.])|less (\d+)/g)].map(([, part, less]) =>
      Number(part ?? -less),
    );
    expect(points.reduce((a, b) => a + b)).toBe(confidence);
  }
});

test("a routine that the project has left behind is not ready", () => {
  const [draft] = mine(sessions(60, (day) => (day < 6 ? ROUTINE : ["> hello"])));
  expect(draft.confidence).toBeLessThan(80);
});

test("a project has at most twelve mined drafts", () => {
  const tool = (day) => `tool${"abcdefghijklmno"[day % 15]}`;
  expect(
    mine(sessions(60, (day) => [`> refresh the ${tool(day)}`, `make ${tool(day)}-gather`, `make ${tool(day)}-bake`])),
  ).toHaveLength(12);
});

describe("several projects", () => {
  const inProjects = (...projects) => projects.flatMap((project) => sessions(3, () => ROUTINE, { project }));

  test("one pattern is one draft for them, and at three it suggests scope", () => {
    const [two, three] = [mine(inProjects("shop", "blog")), mine(inProjects("shop", "blog", "wiki"))];
    expect(two).toMatchObject([{ name: "rebuild-index", projects: ["blog", "shop"], occurrences: 6 }]);
    expect(two[0].evidenceText).not.toContain("scope");
    expect(three[0].evidenceText).toContain("`wellworn scope rebuild-index`");
  });

  test("the same steps with other arguments stay apart", () => {
    const other = sessions(3, () => [ROUTINE[0], "acmectl index rebuild --shard eu"], { project: "blog" });
    expect(new Set(mine([...inProjects("shop"), ...other]).map(({ id }) => id)).size).toBe(2);
  });
});

describe("what is already said", () => {
  const known = (text) => [{ source: "AGENTS.md", text }];

  test("a workflow is not proposed when one text has all its commands", () => {
    const entries = sessions(4, () => ROUTINE);
    expect(mine(entries, known("Run `acmectl cache clear`,\nthen `acmectl index rebuild`."))).toEqual([]);
    expect(mine(entries, known("Run `acmectl cache clear`."))).toHaveLength(1);
  });

  test("a skill for all projects replaces a workflow only if it has its particulars", () => {
    const entries = sessions(4, () => ROUTINE);
    const general = (text) => [{ source: "SKILL.md", text, general: true }];
    expect(mine(entries, general("Run `acmectl cache clear`, then `acmectl index rebuild`."))).toHaveLength(1);
    expect(mine(entries, general(ROUTINE.join("\n")))).toEqual([]);
  });

  test("a recovery is not proposed when its error and fix are named", () => {
    const entries = sessions(4, () => ["mix test => database shop_test does not exist", "mix ecto.setup", "mix test"]);
    expect(mine(entries, known("If the database shop_test does not exist, run `mix ecto.setup`."))).toEqual([]);
    expect(mine(entries, known("Commands: `mix ecto.setup`, `mix test`."))).toHaveLength(1);
  });

  test("a correction is not proposed when a line says it", () => {
    const entries = sessions(4, () => ["> use pnpm, not npm"]);
    expect(mine(entries, known("- Always use pnpm rather than npm."))).toEqual([]);
    expect(mine(entries, known("- Works with npm, pnpm and yarn."))).toHaveLength(1);
  });
});

test("a finding whose commands have got other keys is known again by the ledger's steps", () => {
  const [found] = mineAll(sessions(4, () => ["make i18n-extract ## Extract the texts"]));
  const earlier = { ...found, id: "earlier", pattern: ["command make run i18n-extract"], text: "" };
  const elsewhere = found.runs.map((run) => ({ ...run, places: [{ path: run.path, position: 9 }] }));
  const counts = [earlier, { ...earlier, runs: elsewhere }].map((lesson) => matchFindings([found], [lesson]).size);
  expect(counts).toEqual([1, 0]);
});
