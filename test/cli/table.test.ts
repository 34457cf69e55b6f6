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

test("columns line up below names whose letters are two columns wide", () => {
  const lines = tableLines(
    ["name", "why"],
    [
      ["商店商店", "a"],
      ["shop", "b"],
    ],
    80,
  );
  expect(lines.slice(1).map((spans) => spans.join(""))).toEqual(["商店商店  a", "shop      b"]);
});
