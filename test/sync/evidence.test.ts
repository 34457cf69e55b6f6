import { expect, test } from "vitest";
import { onlyDraft, saveReleases } from "../support/release.ts";
import { pair } from "./pair.ts";

test("evidence adds up, and the untouched draft is written anew from all of it", () => {
  const { a, b, meet } = pair();
  saveReleases(a, 3);
  saveReleases(b, 4, { day: 10 });
  for (const one of [a, b]) one.run("scan");
  const report = meet();
  expect(report).toMatchObject({ received: { episodes: 3 }, sent: { episodes: 4 }, notices: [] });
  const draft = a.read(`drafts/${onlyDraft(a)}.md`);
  expect(draft).toContain("occurrences: 7");
  expect(draft.match(/\]\(\.\.\/ledger/g)).toHaveLength(7);
  expect(a.run("sync")).toMatch(/^In step with /);
});
