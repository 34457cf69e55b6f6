import { expect, test } from "vitest";
import { mine, sessions } from "./ledger.ts";

const NAMES = ["cart", "tax", "stock", "email", "price", "basket", "wallet", "parcel", "refund", "coupon"];
/** On every third day, among other work. */
const mined = (linesOf, days = 12) =>
  mine(sessions(days, (day) => (day % 3 ? [`edit lib/part${day}.rb`] : linesOf(NAMES[day / 3]))));
const stepsIn = (linesOf) => mined(linesOf).map(({ commands }) => commands);

test("two settings files are found although other tasks lie between them", () => {
  const between = (name) => [`> rework ${name}`, `edit lib/${name}.rb`, "> and now the rest"];
  const found = stepsIn((name) => ["edit Gemfile", ...between(name), "edit deploy/runtime.yml"]);
  expect(found).toEqual([["Gemfile", "deploy/runtime.yml"]]);
});

test("a file goes with another page of one folder each time, and comes first", () => {
  const [draft] = mined((name) => [`edit docs/options/${name}.md`, "edit schema.json"]);
  expect(draft.commands).toEqual(["schema.json", "docs/options/<page>.md"]);
  expect(draft.section("When to use")).toBe("Use after changing `schema.json`.");
  expect(draft.confidence).toBeLessThan(80);
});

test("a folder and its mirror are found, whichever file is changed", () => {
  const found = stepsIn((name) => [`edit server/rules/${name}.ts`, `edit app/shared/rules/${name}.ts`]);
  expect(found).toEqual([["server/<file>", "app/shared/<file>"]]);
});

test.each([
  ["code and its test", (name) => [`edit src/${name}.rs`, `edit tests/${name}.rs`]],
  ["the entry points of sibling packages", () => ["a", "b", "c"].map((name) => `edit packages/${name}/index.ts`)],
  ["two source files", () => ["edit src/cart.ts", "edit src/tax.ts"]],
  ["two documents", () => ["edit docs/plan.md", "edit docs/notes.md"]],
])("%s are no routine", (_, linesOf) => expect(stepsIn(linesOf)).toEqual([]));

test("copies of one file are ready from four sessions on, since the edit is the same in each", () => {
  const copies = () => ["edit README.md", "edit README.ja.md"];
  expect([9, 12].map((days) => mined(copies, days)[0].confidence >= 80)).toEqual([false, true]);
});

test("code goes with a file of settings only from four sessions on", () => {
  const found = (count) =>
    mine(sessions(count, () => ["edit plugin.php", "edit readme.txt"])).map(({ commands }) => commands);
  expect([found(3), found(4)]).toEqual([[], [["plugin.php", "readme.txt"]]]);
});

test("two letters at the end of a page's name are not always a language", () => {
  expect(stepsIn(() => ["edit sign-in.md", "edit sign-up.md"])).toEqual([]);
  expect(stepsIn(() => ["edit README.md", "edit README-zh.md"])).toEqual([["README.md", "README-zh.md"]]);
});
