// A check is known by its shape where no table lists it, and that makes nothing harmless.
import { expect, test } from "vitest";
import { assessRisk, stepOf } from "../../src/steps/index.ts";
import { recipesOf } from "../../src/steps/recipes.ts";

const read = (text) => stepOf({ kind: "shell", text });

test.each([
  ["neverheardof check", "neverheardof check", "lint"],
  ["neverheardof docs build", "neverheardof docs build", "build"],
  ["pixi run test", "pixi run test", "test"],
  ["pixi run -e dev lint", "pixi run lint", "lint"],
  ["hatch run test:cov", "hatch run test:cov", "test"],
  ["pdm run pytest -q", "pytest", "test"],
  ["pnpm turbo run build --filter=web", "turbo run build", "build"],
  ["yarn nx test web", "nx test", "test"],
  ["ruby -Itest test/cart_test.rb", "ruby test", "test"],
  ["python3 tests/test_cart.py", "python test", "test"],
  ["bash tests/run.sh", "bash tests/run.sh", "test"],
  ["neverheardof deploy test", "neverheardof deploy", undefined],
  ["createdb test", "createdb test", undefined],
  ["neverheardof use test", "neverheardof use test", undefined],
  ["node scripts/generate-api-spec.js", "node scripts/generate-api-spec.js", undefined],
  ["bash tests/test-setup.sh", "bash tests/test-setup.sh", undefined],
  ["docker build .", "docker build", undefined],
  ["Rscript analysis/clean.R", "Rscript analysis/clean.R", undefined],
  ["node --import tsx src/main.ts", "node src/main.ts", undefined],
])("`%s` is the step `%s`, and checks: %s", (text, key, check) => {
  expect([read(text).key, read(text).command.classification.check]).toEqual([key, check]);
});

test.each([
  "pnpm turbo run deploy",
  "hatch run dev:alembic downgrade base",
  "Rscript scripts/deploy.R",
  "neverheardof db wipe test",
])("`%s` is held", (text) => expect(assessRisk(text)).not.toEqual([]));

test("a package script that has a tool's name is still read", () => {
  const files = { "package.json": JSON.stringify({ scripts: { nx: "git push --force" } }) };
  expect(recipesOf("yarn nx test web", ".", (path) => files[path])).toEqual([
    { file: "package.json", source: "git push --force" },
  ]);
});
