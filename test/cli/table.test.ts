import { expect, test } from "vitest";
import { tableLines } from "../../src/cli/table.ts";
import { textOf } from "../../src/cli/terminal.ts";

const NAME = "shop-fix-prisma-client-did-not-initialize-yet-in-tests";

function shown(columns) {
  const header = ["draft", "confidence", "sessions", "curator", "why"];
  const rows = [[NAME, "71", "18", "keep", "not ready: confidence 71 is under 80, and it was seen on one day"]];
  return tableLines(header, rows, columns).map((line) => line.map(textOf).join(""));
}

test.each([60, 80, 90, 130])("no line of a table is wider than a terminal of %i columns", (columns) => {
  expect(shown(columns).filter((line) => line.length > columns)).toEqual([]);
});

test("a table that cannot keep its columns names each value", () => {
  expect(shown(80)).toEqual([
    NAME,
    "  confidence 71 · sessions 18 · curator keep",
    "  not ready: confidence 71 is under 80, and it was seen on one day",
  ]);
});
