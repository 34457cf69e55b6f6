import { expect, test } from "vitest";
import { withQuickSpreads } from "../scripts/quick-spreads.ts";

test("the build's rewriting of spreads changes no value and no text", () => {
  const code = `(() => {
    const a = JSON.parse('{"x":1,"y":2,"__proto__":{"z":3}}');
    const { x, ...rest } = a;
    return [{ ...a, x: { ...rest, w: "{ ...a, b }" } }, { ...undefined, ...a }, { ...a }, { v: 0, ...a }, [...[x], 2]];
  })()`;
  const rewritten = withQuickSpreads(code);
  expect(rewritten.split("Object.prototype")).toHaveLength(4);
  const [before, after] = [code, rewritten].map((text) => new Function(`return ${text}`)());
  expect(JSON.stringify(after)).toBe(JSON.stringify(before));
  expect(Object.getPrototypeOf(after[0])).toBe(Object.prototype);
});
