import { expect, test } from "vitest";
import { folded } from "../../src/cli/prose.ts";
import { styled, textOf } from "../../src/cli/terminal.ts";

function shown(spans, columns, indent) {
  return folded(spans, columns, indent).map(textOf).join("").split("\n");
}

test("a list item is broken between words, and goes on under its first word", () => {
  expect(shown(["12. Run the tests ", styled("dim", "before you commit")], 20)).toEqual([
    "12. Run the tests",
    "    before you",
    "    commit",
  ]);
});

test("a command is never broken, even one wider than the screen", () => {
  expect(shown(["- Run `rm -rf build/out --verbose` or ``a `b` c`` now"], 16)).toEqual([
    "- Run",
    "  `rm -rf build/out --verbose`",
    "  or ``a `b` c``",
    "  now",
  ]);
});

test("a text stays to the right of its label, and wide letters count twice", () => {
  expect(shown(["Name  ", "商店 商店 商店"], 16, 6)).toEqual(["Name  商店 商店", "      商店"]);
});

test("in a pipe a text stays as it is", () => {
  expect(shown(["  a   b ", "c"], Number.POSITIVE_INFINITY)).toEqual(["  a   b c"]);
});
