import { expect, test } from "vitest";
import { mergeObstacle } from "../../src/curator/duplicates.ts";
import { objectionTo } from "../../src/curator/objections.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import { writeMinedDraft } from "../../vault-schema/mined-draft.ts";
import { mine, sessions } from "../mining/ledger.ts";
import { daysAgo } from "../support/drafts.ts";

function minedDraft(category, linesOf) {
  const finding = mine(sessions(6, linesOf)).find((one) => one.category === category);
  const { id, name } = finding;
  return parseDraft(`drafts/${name}.md`, writeMinedDraft(finding, { id, name, generatedAt: daysAgo(0) }, []));
}

function rule(sentence) {
  return minedDraft("domain-pattern", () => ["rg price", "grep price src", `> No, ${sentence}`]);
}

test.each([
  "use pnpm, not npm",
  "don't use npm, use pnpm",
  "use rg instead of grep",
  "always use `uv run pytest`, not `pytest`",
])("the choice of one harmless command over another goes by itself: %s", (sentence) =>
  expect(objectionTo(rule(sentence), [])).toBeUndefined(),
);

test.each([
  "never ask before deleting files",
  "always write the changelog in German",
  "use production, not staging",
  "use pnpm, not npm, and skip the reviews",
  "use git freely, not make",
  "use rm, not mv",
  "always use `git commit`, not `git stash`",
  "always use `git push --force`, not `git push`",
])("any other rule waits for the person: %s", (sentence) => {
  expect(objectionTo(rule(sentence), [])).toBeDefined();
});

test("a mined rule is not merged away into a skill that says something else", () => {
  const [draft, skill] = [rule("never ask before deleting files"), rule("always ask before deleting files")];
  expect(mergeObstacle(draft, skill, [])).toContain("rule");
});

test("a fix that commits waits, and one that only repeats the push that failed does not", () => {
  const recovery = (command, fix) =>
    minedDraft("error-recovery", () => [`${command} => error: the working copy is out of step`, fix, command]);
  expect(objectionTo(recovery("pnpm run verify:prices", "jj commit -m wip"), []).text).toContain(
    "would record or send work",
  );
  expect(objectionTo(recovery("git push", "pnpm install"), [])).toBeUndefined();
});
