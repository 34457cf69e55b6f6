import { expect, test } from "vitest";
import { compareRuns, outOfOrder } from "../../src/curator/divergence.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { draftText } from "../support/drafts.ts";

const COUNTED = ["make gen", "make check", "git push -u origin <branch>"];
const RUNS = [[1, 2, 3], [1, 3], []].map((steps) => ({ path: "", label: "", steps }));

test.each([
  [[9, 1, 2, 3, 4, 5, 6, 7, 8], [9]],
  [[2, 3, 4, 1], [1]],
  [
    [1, 4, 2, 3, 6, 5],
    [4, 5],
  ],
  [[1, 2, 5], []],
])("of the steps %j, the fewest are out of order: %j", (taken, expected) => {
  expect(outOfOrder(taken)).toEqual(expected);
});

test.each([
  ["a new first step", ["make clean", ...COUNTED], [2, 3, 4], [3]],
  ["a step taken out", COUNTED.slice(1), [1, 2], [1]],
  ["another order", COUNTED.toReversed(), [3, 2, 1], [2]],
  ["a blank filled in", COUNTED.with(2, "git push -u origin main"), [1, 2, 3], [2]],
  ["another command in a step's place", COUNTED.with(1, "make deploy"), [1, 3], []],
])("after %s, each step has its own evidence and no other's", (_, steps, taken, skipped) => {
  const { proven, runs } = compareRuns(parseNote("drafts/a.md", draftText("a", { steps })), RUNS, COUNTED);
  expect(runs[0].taken.map(({ step }) => step)).toEqual(taken);
  expect(proven).toEqual(taken.toSorted());
  expect(runs.map((run) => run.skipped)).toEqual([[], skipped, []]);
});
