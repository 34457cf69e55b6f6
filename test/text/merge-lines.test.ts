import { expect, test } from "vitest";
import { mergeLines } from "../../src/text/merge-lines.ts";

/** Lines are written between bars. Which side is ours must not matter. */
function merged(...texts) {
  const [base, one, other] = texts.map((text) => `${text.replaceAll("|", "\n")}\n`);
  const result = mergeLines({ base, ours: one, theirs: other });
  expect(mergeLines({ base, ours: other, theirs: one })).toBe(result);
  return result?.trimEnd().replaceAll("\n", "|");
}

test("a line that goes on with the block above comes before a new block at the same spot", () => {
  expect(merged("1. a", "1. a|2. b", "1. a||Note")).toBe("1. a|2. b||Note");
});

test("a line that both added is there once", () => {
  expect(merged("a", "a|b", "a||b")).toBe("a||b");
});

test("what was added after a line stays when that line is reworded or removed", () => {
  expect(merged("a|b", "a|c", "a|b||Note")).toBe("a|c||Note");
  expect(merged("a|b", "a", "a|b||Note")).toBe("a||Note");
});

test("two changes of one line, or two steps in one place, are a conflict", () => {
  expect(merged("a|b", "a|c", "a|d")).toBeUndefined();
  expect(merged("1. a", "1. a|2. b", "1. a|2. c")).toBeUndefined();
  expect(merged("1. a", "1. x|2. b", "1. a|2. c")).toBeUndefined();
});
