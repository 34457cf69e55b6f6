import { expect, test } from "vitest";
import { mine, NAMES, sessions } from "./ledger.ts";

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

/** `numbers` has the new version of each file. */
const setting = (isOwn, numbers) => ({
  prompt: "and ship that",
  steps: Object.entries(numbers).map(([text, to]) => ({ kind: "edit", text, outcome: "ok", version: { to, isOwn } })),
});

test("files whose version is set together are a skill, although one of them is source that is often changed", () => {
  const work = (day) => [
    `edit lib/shop.rb`,
    day % 3 === 0 && setting(true, { "shop.json": `1.${day}.0`, "lib/shop.rb": `1.${day}.0` }),
  ];
  const [draft] = mine(sessions(12, work));
  expect(draft.text).toContain("# Bump the version");
  expect(draft.section("Procedure")).toBe(
    "1. Set the version to `<version>` in `shop.json`.\n2. Set the version to `<version>` in `lib/shop.rb`.",
  );
  expect(draft.confidence).toBeGreaterThanOrEqual(80);
});

test("the versions of other things are not called the project's", () => {
  const [draft] = mined(() => [setting(false, { Dockerfile: "3.3.1", ".tool-versions": "3.3.1" })]);
  expect(draft.text).toContain("# Update the version in Dockerfile and .tool-versions together");
});

test("a file of one name, in whichever folder, goes with the list of them all", () => {
  const [draft] = mined((name) => [`edit charts/${name}/meta/chart.yml`, "edit catalog.json"]);
  expect(draft.commands).toEqual(["charts/<folder>/meta/chart.yml", "catalog.json"]);
  expect(draft.section("When to use")).toBe("Use after changing `charts/<folder>/meta/chart.yml`.");
});

test("a file that a script changed counts where it is staged, unless no agent ever edits it", () => {
  const work = (other) => (name) => ["edit Gemfile", name === "cart" && "edit runtime.yml", `git add ${other}`];
  expect(stepsIn(work("runtime.yml"))).toEqual([["Gemfile", "runtime.yml"]]);
  expect(stepsIn(work("Gemfile.lock"))).toEqual([]);
});

test("files that get different numbers are not told to get one", () => {
  const [draft] = mined(() => [setting(true, { "chart.yml": "17.1.0", "ci.yml": "9.2.0" })]);
  expect(draft.text).not.toContain("<version>");
  expect(draft.confidence).toBeLessThan(80);
});

test("a copy that is mostly only staged may be generated, and is not told as an edit unasked", () => {
  const work = (copy) => (name) => ["edit src/config.json", name === "cart" && `edit ${copy}`, `git add ${copy}`];
  expect(stepsIn(work("dist/config.json"))).toEqual([]);
  expect(mined(work("public/config.json"))[0].confidence).toBeLessThan(80);
});
