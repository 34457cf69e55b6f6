import { describe, expect, test } from "vitest";
import { mine, session, sessions } from "./ledger.ts";

const NAMES = ["cart", "tax", "stock", "email", "price", "search", "report", "login", "refund", "coupon"];

describe("wording and readiness", () => {
  const I18N = ["make i18n-extract", "./tools/merge-catalogs.sh", "make i18n-clean"];
  const only = (lines, count = 8, fields = {}) => mine(sessions(count, lines, fields))[0];

  test("the title and the trigger are the person's own words", () => {
    const draft = only(() => ["> Please refresh the translations", ...I18N]);
    expect(draft.description).toMatch(
      /^Refresh the translations in shop .* Use when asked to "refresh the translations"\.$/,
    );
    expect(draft.confidence).toBeGreaterThanOrEqual(80);
    expect(draft.text).not.toContain("Open questions");
  });

  test("so they are in another language", () => {
    expect(only(() => ["> atualize as traduções", ...I18N]).text).toContain("# Atualize as traduções");
  });

  test("the words that began a task are no trigger for sending its work", () => {
    const work = (day) => ["> morning briefing", `edit src/${NAMES[day]}.ts`, "make changelog", "git push origin main"];
    const sending = mine(sessions(8, work)).filter(({ commands }) => commands.includes("git push origin main"));
    expect(sending.filter(({ description }) => description.includes("morning"))).toEqual([]);
  });

  test("without them, the agents' descriptions give the title and the labels", () => {
    const draft = only((day) => [
      `edit schema/${NAMES[day]}.sql`,
      "pnpm mkmodels ## Regenerate the data models",
      "pnpm mkindex ## Refresh the export index",
    ]);
    expect(draft.description).toMatch(
      /^Regenerate the data models in shop .* Use after changing files under schema\/\.$/,
    );
    expect(draft.section("Procedure")).toContain("2. Refresh the export index: `pnpm mkindex`");
  });

  test("with no purpose or no trigger it is not ready", () => {
    expect(only(() => I18N).evidenceText).toContain("nothing says when to use it");
  });

  test("a program is not valued for being unknown, and one task runner is like another", () => {
    const checks = (runner) =>
      only((day) => [`edit ${NAMES[day]}.c`, ...["fmt", "lint", "test"].map((task) => `${runner} ${task}`)]);
    expect(checks("just").confidence).toBe(checks("make").confidence);
    expect(
      mine(sessions(8, () => ["fossil commit -m x", "fossil push"])).filter(({ confidence }) => confidence >= 80),
    ).toEqual([]);
  });

  test("what the project's own command already does is not ready", () => {
    const entries = sessions(8, () => ["> refresh the translations", ...I18N]).map((entry, day) =>
      day % 2 ? session(day, ["> refresh the translations", ...I18N], { under: "i18n" }) : entry,
    );
    expect(mine(entries)[0].evidenceText).toContain("i18n already does it");
  });

  test("an MCP step names its arguments", () => {
    const call = (day) => ({
      kind: "mcp",
      text: "docs/search_pages",
      outcome: "ok",
      args: { space: "shop", query: NAMES[day] },
    });
    const run = { kind: "shell", text: "make site-index", outcome: "ok" };
    const draft = only((day) => [{ prompt: "rebuild the site index", steps: [call(day), run] }]);
    expect(draft.section("Procedure")).toContain(
      "the MCP tool `docs/search_pages`, giving `space: shop` and `query: <query>`.",
    );
  });

  test("files that change together are found", () => {
    const bump = ["> bump the platform", "edit requirements.txt", "edit manifest.json"];
    const draft = only((day) => (day % 2 ? bump : [`edit src/${NAMES[day]}.py`]));
    expect([draft.commands, draft.name]).toEqual([["requirements.txt", "manifest.json"], "shop-bump-platform"]);
  });
});

test("a step that follows the checks does not give the whole habit its title", () => {
  const work = (day) => [`edit src/${NAMES[day]}.rs`, "just fmt", "just lint", "just test", "just sync-docs"];
  expect(mine(sessions(8, work))[0].text).toContain("# Check a change, then sync the docs");
});
