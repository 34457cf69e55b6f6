// Cures that are a step of their own, after which the failed command is run again.
import { expect, test } from "vitest";
import { linesAfter, mineAll, NAMES, sessions, trapsAfter } from "./ledger.ts";

test("a file in another worktree each time is one step", () => {
  const trees = ["shop-cart", "shop-tax", "shop-1398"];
  const work = (day) => [
    "./bin/check => .venv/bin/python: No such file or directory",
    `ln -s ~/code/shop/.venv ~/code/${trees[day]}/.venv`,
    "./bin/check",
  ];
  expect(linesAfter(3, work).join("\n")).toContain("run `ln -s ~/code/shop/.venv <path>/.venv`, then run it again");
});

test("ending a process is seen as the cure, which no line can tell without the process's number", () => {
  const work = (day) => [
    "acmectl run => Could not lock the database file",
    `kill -9 ${4100 + day}`,
    "acmectl run --all",
  ];
  const [draft, ...others] = mineAll(sessions(3, work)).filter(({ category }) => category === "error-recovery");
  expect([draft, others]).toEqual([undefined, []]);
});

test("a checking program's own setting up can be the cure of its check", () => {
  const work = (day) => [
    `vale ${NAMES[day]}.md => no style of that name is here`,
    "vale sync",
    `vale ${NAMES[day]}.md`,
  ];
  expect(linesAfter(2, work)).toEqual([expect.stringContaining("run `vale sync`, then run it again")]);
});

test("another script of one interpreter is not taken for the failed one, put right", () => {
  const run = "Rscript -e 'site::build()'";
  const work = () => [`${run} => Cannot open the map file`, "Rscript -e 'maps::version()'", "git lfs pull", run];
  expect(linesAfter(2, work)).toEqual([expect.stringContaining("run `git lfs pull`, then run it again")]);
});

test("two ways to install are one cure", () => {
  const work = (day) => ["make test => Cannot find module 'left-pad'", day ? "npm ci" : "npm install", "make test"];
  expect(trapsAfter(2, work)).toEqual([expect.stringMatching(/run `npm (?:ci|install)`, then run it again/)]);
});

test("the formatter cures a commit that a hook rejects", () => {
  const work = () => ["git commit -m x => Code style issues found in 2 files", "pnpm format", "git commit -m x"];
  expect(trapsAfter(2, work)).toEqual([expect.stringContaining("run `pnpm format`, then run it again")]);
});

test("staging again does not take the place of what cured a commit", () => {
  const work = (day) => [
    "git commit -m x => the generated schema is out of date",
    day < 3 && "bun run schema",
    "git add -A",
    "git commit -m x",
  ];
  expect(trapsAfter(4, work)).toEqual([expect.stringContaining("`bun run schema`")]);
});

test("building another package cures the build of the one that needs it", () => {
  const build = "pnpm --filter web build";
  const work = () => [`${build} => Failed to resolve entry for a package`, "pnpm --filter shared build", build];
  expect(trapsAfter(3, work)).toEqual([expect.stringContaining("run `pnpm --filter shared build`, then run it again")]);
});
