import { expect, test } from "vitest";
import { assessRisk } from "../../src/steps/index.ts";
import { mine, session, sessions } from "./ledger.ts";

const recoveries = (entries) => mine(entries).filter(({ category }) => category === "error-recovery");
const NO_DATABASE = "could not connect to server: Connection refused";

test.each([
  [
    "another command",
    [`mix test => ${NO_DATABASE}`, "docker compose ps", "docker compose up -d db", "mix test"],
    ["docker compose up -d db", "mix test"],
  ],
  [
    "a changed flag",
    ["acmectl sync --quick => unknown option --quick", "acmectl sync --fast"],
    ["acmectl sync --fast"],
  ],
  [
    "a variable",
    ["./gradlew build => Unsupported class file major version 67", "JAVA_HOME=/opt/jdk21 ./gradlew build"],
    ["JAVA_HOME=/opt/jdk21 ./gradlew build"],
  ],
  ["a runner", ["pytest => ModuleNotFoundError: No module named 'shop'", "uv run pytest"], ["uv run pytest"]],
  [
    "a container",
    [`bin/rails db:migrate => ${NO_DATABASE}`, "docker compose exec web bin/rails db:migrate"],
    ["docker compose exec web bin/rails db:migrate"],
  ],
  [
    "two commands",
    [
      "php artisan test => Target class [Cart] does not exist.",
      "composer dump-autoload",
      "php artisan cache:clear",
      "php artisan test",
    ],
    ["composer dump-autoload", "php artisan cache:clear", "php artisan test"],
  ],
  ["another task", ["make tests => make: *** No rule to make target 'tests'.  Stop.", "make check"], ["make check"]],
  [
    "another program",
    ["docker-compose up -d => zsh: command not found: docker-compose", "docker compose up -d"],
    ["docker compose up -d"],
  ],
  [
    "another operand",
    ["docker compose restart app => no such service: app", "docker compose restart web"],
    ["docker compose restart web"],
  ],
  ["another interpreter", ['python -c "<script>" => command not found: python', 'python3 -c "<script>"'], ["python3"]],
])("the fix may be %s", (_, lines, commands) => {
  expect(recoveries(sessions(4, () => lines)).map((draft) => draft.commands)).toEqual([commands]);
});

test("the fix may be another folder", () => {
  const [draft] = recoveries(
    sessions(4, () => ["composer test => could not find a composer.json file", "[api] composer test"]),
  );
  expect(draft.section("Procedure")).toBe("1. Run it from `api/`: `composer test`");
  expect(draft.section("When to use")).toBe(
    "Use when `composer test` fails with `could not find a composer.json file`.",
  );
});

test("one error under several commands is one recovery, quoted without what varies", () => {
  const checks = ["dotnet build", "dotnet test", "dotnet format"];
  const error = (day) =>
    `src/File${day}.cs(${day},1): error NETSDK1004: Assets file 'obj/${day}/project.assets.json' not found. Run a restore.`;
  const [draft, ...others] = recoveries(
    sessions(6, (day) => [`${checks[day % 3]} => ${error(day)}`, "dotnet restore", checks[day % 3]]),
  );
  expect(others).toEqual([]);
  expect(draft.section("When to use")).toBe(
    "Use when a `dotnet` command fails with `NETSDK1004: Assets file 'obj/…' not found`.",
  );
  expect(draft.confidence).toBeGreaterThanOrEqual(80);
});

test.each([
  ["the next command, when the failed one never passed", () => [`mix test => ${NO_DATABASE}`, "mix format"]],
  ["running less", (day) => [`mix test => ${NO_DATABASE}`, "mix compile", `mix test test/unit_${day}.exs`]],
  ["a different change each time", (day) => [`mix test => ${NO_DATABASE}`, `acmectl step${day}`, "mix test"]],
  [
    "a formatter run after the edit that fixed it",
    (day) => ["go test ./... => undefined: total price", `edit cart${day}.go`, "gofmt -w .", "go test ./..."],
  ],
  [
    "a way around a refusal",
    () => ["git push => hook declined the update", "git push --force => refused", "git push --no-verify"],
  ],
])("%s is no fix", (_, linesOf) => {
  expect(recoveries(sessions(5, linesOf))).toEqual([]);
});

test("a fix must have worked in a second session", () => {
  const lines = [`mix test => ${NO_DATABASE}`, "docker compose up -d db", "mix test"];
  expect(recoveries([session(0, [...lines, ...lines, ...lines])])).toEqual([]);
  expect(recoveries(sessions(2, () => lines))).toHaveLength(1);
});

test("a recovery in a workflow is a line of the handbook, and neither a step nor a pitfall of the workflow", () => {
  const stumble = [`just test => ${NO_DATABASE}`, "docker compose up -d db"];
  const drafts = mine(sessions(8, (day) => ["edit a.go", "just lint", ...(day % 2 ? stumble : []), "just test"]));
  const [workflow, recovery] = ["repeated-workflow", "error-recovery"].map((kind) =>
    drafts.find(({ category }) => category === kind),
  );
  expect([workflow.commands, workflow.section("Pitfalls")]).toEqual([["just lint", "just test"], ""]);
  expect(recovery.section("Handbook line")).toBe(
    `\`just test\` fails with \`${NO_DATABASE}\`: run \`docker compose up -d db\`, then run it again.`,
  );
});

test("a cure that is no line is a pitfall of the workflow in which it occurs, unless nothing says what it was", () => {
  const pitfallsWith = (error, cure) =>
    mine(
      sessions(8, (day) => [
        "edit a.go",
        "just lint",
        ...(day % 2 ? [`just test => ${error}`, cure] : []),
        "just test",
      ]),
    )
      .find(({ category }) => category === "repeated-workflow")
      .section("Pitfalls");
  expect(pitfallsWith("the agent module is missing", "just fetch-modules")).toBe(
    "- `the agent module is missing`: run `just fetch-modules`, then run it again (fixed it 4 of 4 times).",
  );
  expect(pitfallsWith("missing required module 'Core'", "edit Package.swift")).toBe("");
});

test("a risky fix stays out of a harmless workflow", () => {
  const stumble = ["just test => permission denied on socket", "sudo chmod 777 /run/db.sock"];
  const drafts = mine(sessions(8, (day) => ["edit a.go", "just lint", ...(day % 2 ? stumble : []), "just test"]));
  const [workflow, recovery] = ["repeated-workflow", "error-recovery"].map((kind) =>
    drafts.find(({ category }) => category === kind),
  );
  expect(workflow.text).not.toContain("sudo");
  expect(workflow.related).toEqual([recovery.id]);
});

test.each([
  ["named in the error", "missing helper binary. Run npx fix-it-now to repair", "npx fix-it-now"],
  ["perhaps named in the rest of the output", "missing helper binary", "pip install fix-it-now"],
])("a package %s shows as a risk", (_, error, fix) => {
  const [draft] = recoveries(sessions(4, () => [`make all => ${error}`, fix, "make all"]));
  expect(draft.commands[0]).toMatch(/suggested by tool output$/);
  expect(assessRisk(draft.commands[0])).not.toEqual([]);
  expect(draft.section("When to use")).toBe("Use when `make all` fails with `missing helper binary`.");
});

test("a package that the person named is no suggestion", () => {
  const lines = [
    "> if it fails, install libfoo",
    "make all => cannot find libfoo headers",
    "brew install libfoo",
    "make all",
  ];
  expect(recoveries(sessions(4, () => lines))[0].commands[0]).toBe("brew install libfoo");
});

test.each([
  ["error: Failed to spawn: `pytest`", "Failed to spawn: `pytest`"],
  ["E   ModuleNotFoundError: No module named 'shop'", "ModuleNotFoundError: No module named 'shop'"],
  ["/bin/bash: line 1: pytest: command not found", "pytest: command not found"],
  [
    "Cannot connect to the Docker daemon at unix:///run/docker.sock. Is it running?",
    "Cannot connect to the Docker daemon",
  ],
  ["FAILED tests/test_cart.py::test_total", undefined],
  ["make: *** [Makefile:12: test] Error 2", undefined],
])("the error line %s is quoted as %s", (line, quote) => {
  const [draft] = recoveries(sessions(3, () => [`just test => ${line}`, "just setup", "just test"]));
  expect(draft?.section("When to use").match(/fails with `+ ?(.*?) ?(?:``|`)\.$/)[1]).toBe(quote);
});

test("one error with two causes gives a recovery for each", () => {
  const missing = (module) => `ModuleNotFoundError: No module named '${module}'`;
  const drafts = recoveries(
    sessions(8, (day) =>
      day % 2
        ? [`pytest => ${missing("httpx")}`, "uv run pytest"]
        : [`python report.py => ${missing("shop")}`, "PYTHONPATH=. python report.py"],
    ),
  );
  expect(drafts.flatMap(({ commands }) => commands).sort()).toEqual(["PYTHONPATH=. python report.py", "uv run pytest"]);
  for (const { confidence } of drafts) expect(confidence).toBeGreaterThanOrEqual(80);
});

test("accepting new snapshots is no cure", () => {
  expect(recoveries(sessions(9, () => ["go test ./... => golden file mismatch", "go test ./... -update"]))).toEqual([]);
});

test("an edit beside a cure says where to look, and an edit to a document is no part of one", () => {
  const after = (file) =>
    recoveries(sessions(4, () => ["mix test => no such module", `edit ${file}`, "mix deps.get", "mix test"]))[0];
  expect(after("mix.exs").section("Procedure")).toContain("Correct what the error names in `mix.exs`");
  expect(after("README.md").commands).toEqual(["mix deps.get", "mix test"]);
});

test("a correction that is made every time is the fix, though other files were edited meanwhile", () => {
  const lines = (day) => [
    "npm run build => JavaScript heap out of memory",
    `edit src/page${day}.ts`,
    "NODE_OPTIONS=--max-old-space-size=8192 npm run build",
  ];
  expect(recoveries(sessions(3, lines))[0].commands).toEqual([lines(0)[2]]);
});

test("a narrower retry shows a fix that set something up", () => {
  const lines = (day) => [
    `pytest => ${NO_DATABASE}`,
    "docker compose up -d db",
    `pytest tests/integration/test_${day}.py`,
  ];
  expect(recoveries(sessions(3, lines))[0].commands[0]).toBe("docker compose up -d db");
});
