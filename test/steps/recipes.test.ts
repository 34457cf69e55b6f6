import { expect, test } from "vitest";
import { assessRecipe } from "../../src/steps/index.ts";
import { recipesOf } from "../../src/steps/recipes.ts";

const risks = (command, files) =>
  recipesOf(command, ".", (path) => files[path]).flatMap(({ source }) =>
    assessRecipe(source).map(({ reason }) => reason),
  );
const DISCARDS = ["discards uncommitted work"];

test.each([
  [
    "npm run tidy",
    { "package.json": '{"scripts":{"tidy":"npm run inner","preinner":"git clean -fd","inner":"true"}}' },
  ],
  ["pnpm --dir web tidy", { "web/package.json": '{"scripts":{"tidy":"git clean -fd"}}' }],
  [
    "make tidy",
    { Makefile: "GIT := git\r\ntidy: first\r\n\t@echo done\r\n\r\nfirst:\r\n\t-$(GIT) clean \\\r\n\t  -fd\r\n" },
  ],
  [
    "make",
    { Makefile: ".PHONY: all\nall:\n\t$(MAKE) inner\ninner:\n\t./bin/go\n", "bin/go": "#!/bin/sh\ngit clean -fd\n" },
  ],
  ["just tidy", { justfile: "tidy folder='.':\n    git clean -fd {{folder}}\n" }],
  ["task tidy", { "Taskfile.yml": "tasks:\n  tidy:\n    cmds:\n      - task: inner\n  inner: git clean -fd\n" }],
  ["mise run tidy", { "mise.toml": '[tasks.tidy]\ndepends = ["inner"]\n[tasks.inner]\nrun = "git clean -fd"\n' }],
  ["bash tools/a.sh", { "tools/a.sh": '"$DIR/b.sh"\n', "tools/b.sh": "bash tools/a.sh\ngit clean -fd\n" }],
])("%s is judged by what it runs", (command, files) => expect(risks(command, files)).toEqual(DISCARDS));

test("another task of the file, and a script's own temporary files, do not count", () => {
  expect(risks("make test", { Makefile: "test:\n\t$(RUNNER) all\n\nwipe:\n\tgit clean -fd\n" })).toEqual([]);
  expect(risks("./a.sh", { "a.sh": 'tmp=$(mktemp -d)\nsome-tool\nrm -rf "$tmp"\n' })).toEqual([]);
});
