import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { add, remove } from "../../src/hosts/json-text.ts";

const file = (text) => ({ path: "settings.json", text });
const PATH = ["hooks", "Stop"];

test("adding and then removing gives back any layout", async () => {
  const settings = fc.record(
    { model: fc.string(), env: fc.jsonValue(), hooks: fc.constantFrom({ Stop: [1] }, { Other: [] }) },
    { requiredKeys: ["model"] },
  );
  const layout = [
    fc.constantFrom("", "  ", "    ", "\t"),
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", "\ufeff"),
  ];
  await fc.assert(
    fc.property(settings, ...layout, (value, indent, eol, mark) => {
      const text = mark + JSON.stringify(value, null, indent).replaceAll("\n", eol);
      const added = add(file(text), [...PATH, -1], { ours: true });
      const { Stop } = JSON.parse(added.trim()).hooks;
      expect(Stop.at(-1)).toEqual({ ours: true });
      expect(remove(file(added), [...PATH, Stop.length - 1])).toBe(text);
    }),
  );
});

test.each([
  '{\n  "a": 1 // one, two\n}\n',
  '{\n  "a": 1 /* x */\n  // last\n}\n',
  "{\n  // nothing yet\n}\n",
  '// head\n{ "a": 1 } // tail',
])("comments stay where they are in %j", (text) => {
  const added = add(file(text), [...PATH, -1], 7);
  const errors = [];
  expect(parse(added, errors).hooks).toEqual({ Stop: [7] });
  expect(errors).toEqual([]);
  expect(remove(file(added), [...PATH, 0])).toBe(text);
});

test("an entry that others now follow is removed with its own comma", () => {
  const text = '{\n  "a": 1, // one\n  "b": 2,\n  "c": 3\n}';
  expect(remove(file(text), ["b"])).toBe('{\n  "a": 1, // one\n  "c": 3\n}');
  expect(remove(file('{"a":1,"b":2}'), ["a"])).toBe('{"b":2}');
});

test("a key of the wrong kind is named with its line", () => {
  expect(() => add(file('{\n  "hooks": []\n}'), [...PATH, -1], 7)).toThrow(
    "settings.json:2: `hooks` should be an object",
  );
});
