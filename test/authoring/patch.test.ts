import { expect, test } from "vitest";
import { patched } from "../../src/authoring/patch.ts";

test.each([
  ["an exact match", "a b c", "b", "$& $1", "a $& $1 c"],
  ["other whitespace", "x\nrun  the\n\ttests\ny", " run the tests\n", " lint\n", "x\nlint\ny"],
  ["an exact match before a loose one", "a  b, a b", "a b", "c", "a  b, c"],
  ["the file's indent", "1. Go\n   a\n   b\n", "a\nb", "a\n  c\nb", "1. Go\n   a\n     c\n   b\n"],
  ["text after an emoji", "😀  a  b.", "a b", "c", "😀  c."],
])("a patch takes %s", (_, text, old, replacement, result) => {
  expect(patched(text, old, replacement)).toBe(result);
});

test.each([
  ["a\nb\na", "a", "2 places (lines 1, 3)"],
  ["a  b, a\nb", "a b", "2 places"],
  ["aaa", "aa", "2 places"],
  ["rm a b", "ab", "not in the file"],
  ["a b", " ", "empty"],
])("in %j, %j is refused", (text, old, cause) => {
  expect(() => patched(text, old, "")).toThrow(cause);
});
