// What came between a failure and a pass, and must not be told as its cure.
import { expect, test } from "vitest";
import { linesAfter, NAMES, trapsAfter } from "./ledger.ts";

test("an option that later runs took up is no cure if the runs with it meet the error too", () => {
  const error = "ImportError: attempted relative import with no known parent package";
  const work = (day) => [
    `pytest tests/test_${NAMES[day]}.py => ${error}`,
    `pytest --import-mode=importlib tests/test_${NAMES[day + 1]}.py => ${error}`,
    "edit app/a.py",
    `pytest --import-mode=importlib tests/test_${NAMES[day + 4]}.py`,
  ];
  expect(trapsAfter(4, work)).toEqual([]);
});

test("two cures with no word in common prove nothing", () => {
  const work = (day) => [
    "npm run build => Error: stale manifest in the cache",
    `rm -rf .${NAMES[day]}`,
    "npm run build",
  ];
  expect(linesAfter(3, work)).toEqual([]);
});

test("a check that ran before a wider retry is not taken for its cure", () => {
  const work = (day) => [
    `rspec spec/${NAMES[day]}_spec.rb => Line coverage is below the expected minimum`,
    "rubocop",
    "rspec",
  ];
  expect(trapsAfter(4, work)).toEqual([]);
});

test("a task's longer name is not taken for the cure that a variable was", () => {
  const work = (day) => [
    "./gradlew testFree => Android Gradle plugin requires Java 17 to run",
    ...(day % 2
      ? ["export JAVA_HOME=/opt/jdk17", "./gradlew :app:testFree"]
      : ["JAVA_HOME=/opt/jdk17 ./gradlew :app:testFree"]),
  ];
  expect(trapsAfter(4, work)[0]).toContain("JAVA_HOME=/opt/jdk17");
});

test.each([
  ["an option that only prints more", ["./sync.sh => error: connection reset by peer", "./sync.sh --verbose"]],
  ["another program with the same verb", ["pod install => No Podfile found in the project", "npm install"]],
])("%s is no cure", (_, work) => {
  expect(trapsAfter(5, () => work)).toEqual([]);
});

test("installing a program is not taken for running it", () => {
  const work = () => ["make => error: libfoo is missing from the sysroot", "brew install make"];
  expect(linesAfter(5, work).join()).not.toContain("use `brew install make`");
});

test("a diagnosis on the way is not taken for the corrected command", () => {
  const render = "conda run -n geo quarto render a.qmd";
  const work = () => [
    `${render} => there is no package called 'rmarkdown'`,
    "conda run -n geo quarto check knitr",
    `QUARTO_R=/usr/bin/R ${render}`,
  ];
  expect(trapsAfter(3, work)[0]).toContain(`use \`QUARTO_R=/usr/bin/R ${render}\``);
});

test("a guess that never worked is not credited with the pass after it", () => {
  const work = () => [
    "bundle exec rspec => Could not find the bundler that the lock file requires",
    "rbenv exec bundle exec rspec => command not found: rbenv",
    "mise exec -- bundle exec rspec",
  ];
  expect(linesAfter(3, work).find((line) => line.includes("bundler"))).toMatch(
    /use `mise exec -- bundle exec rspec`\.$/,
  );
});

test("an option is no cure for an error that edits mended without it", () => {
  const work = (day) => [
    "cargo test => cannot find value `input` in this scope",
    `edit src/${NAMES[day]}.rs`,
    "cargo test",
    "> Now the slow ones",
    "cargo test --features slow",
  ];
  expect(trapsAfter(5, work)).toEqual([]);
});

test("a linter's own mending mode is no news as a cure", () => {
  const work = (day) => [
    `ruff check src/${NAMES[day]}.py => I001 Import block is un-sorted`,
    `ruff check --fix src/${NAMES[day]}.py`,
  ];
  expect(trapsAfter(4, work)).toEqual([]);
});

test("a safeguard that a program does not know is not dropped unasked", () => {
  const sync = (modes) => `acmectl stock sync --modes ${modes}`;
  const work = (day) => [`${sync(`${NAMES[day]},dry_run`)} => Error: unknown mode "dry_run"`, sync(NAMES[day])];
  expect(linesAfter(2, work)).toEqual([]);
});

test("fetching a program that a package's script lacks is no cure, and starting the installed one is", () => {
  const cures = (failed) =>
    linesAfter(2, () => [`${failed} => sh: biome: command not found`, "npx biome check ."]).length;
  expect([cures("npm run lint"), cures("biome check .")]).toEqual([0, 1]);
});

test("another query is no cure for one that failed", () => {
  const ask = (query) => `psql -d shop -c "${query}"`;
  const work = () => [
    `${ask("select mail from users")} => ERROR: column does not exist`,
    ask("select name from columns"),
  ];
  expect(linesAfter(2, work)).toEqual([]);
});

test("a step that agents take anyway is no part of a cure", () => {
  const cure = ["acmectl check => Error: the library is out of date", "acmectl library restore"];
  const work = (day) => [...(day < 2 ? cure : []), "acmectl docs build", "acmectl check"];
  expect(linesAfter(5, work).filter((line) => line.includes("fails"))).toEqual([
    expect.stringMatching(/: run `acmectl library restore`, then run it again\.$/),
  ]);
});

test("a step after which only the error's advice was gone is no cure", () => {
  const error = "Could not find the gem money";
  const work = () => [
    `rake test => ${error} => Run \`bundle install\` to install missing gems.`,
    "bundle install",
    `rake test => ${error}`,
    "rake vendor",
    "rake test",
  ];
  expect(linesAfter(3, work).filter((line) => line.includes("bundle install"))).toEqual([]);
});

test("a step that was always followed by other work is not told as the whole cure", () => {
  const work = (day) => [
    "npm test => Error: the entry of the package tokens is unknown",
    "npm install",
    `./tools/pack-${NAMES[day]}.sh`,
    "npm test",
  ];
  expect(linesAfter(3, work)).toEqual([]);
});

test("a look that came before a corrected command is no part of the cure", () => {
  const work = (day) => [
    "pest",
    day < 2 && "pest --coverage => Unable to get coverage using Xdebug",
    day < 2 && "php -m",
    "XDEBUG_MODE=coverage pest --coverage",
  ];
  expect(linesAfter(3, work)).toEqual([
    "`pest` fails with `Unable to get coverage using Xdebug`: use `XDEBUG_MODE=coverage pest --coverage`.",
  ]);
});

test("listing the tasks is no cure for one that does not exist", () => {
  expect(linesAfter(3, () => ["rake db:migrate => Don't know how to build task 'db:migrate'", "rake -T"])).toEqual([]);
});

test("an error inside an installed skill's script is no trap of the project's", () => {
  const script = "node ~/.claude/skills/plan/tools.js";
  expect(linesAfter(3, () => [`${script} save => Unknown command: save`, `${script} store`])).toEqual([]);
});

test.each([
  ["another input", (day) => [`./import.py ${NAMES[day]}.csv => the text cannot be decoded`, "./import.py sample.csv"]],
  ["another check", () => ["make lint => No rule to make target 'lint'", "make build"]],
  [
    "another script, where the interpreter was there",
    () => ["python3 tools/a.py => python3: cannot open the file", "uv run python tools/b.py"],
  ],
  [
    "an option that was tried on fewer tests before the real cure",
    () => ["pytest => the server is not reachable", "pytest -x a_test.py", "edit conftest.py", "pytest -x"],
  ],
])("%s is no cure", (_, work) => {
  expect(trapsAfter(3, work)).toEqual([]);
});

test("leaving out a wrapper is no cure for a check's findings, if it passes with the wrapper too", () => {
  const [passing, failing] = [
    ["rtk npx eslint src"],
    ["rtk npx eslint src => the report lists open problems", "npx eslint src"],
  ];
  const isTrapAfter = (passes) => trapsAfter(passes + 4, (day) => (day < passes ? passing : failing)).length > 0;
  expect([isTrapAfter(0), isTrapAfter(2)]).toEqual([true, false]);
});

test("a step is no cure in two sessions if the error went away by itself in a third", () => {
  const work = (day) => ["make site => the renderer timed out waiting", day < 2 && "rm -rf build/lock", "make site"];
  expect([2, 3].map((count) => trapsAfter(count, work).length)).toEqual([1, 0]);
});

test("a variable that accepts what the tests print is no cure", () => {
  const work = () => ["cargo test => snapshot does not match", "SNAP_UPDATE=always cargo test"];
  expect(trapsAfter(4, work)).toEqual([]);
});

test("leaving out an option is no cure where another command ran in between", () => {
  const work = (day) => [
    "cargo test --test golden => the output is not as recorded",
    `./bless-${NAMES[day]}.sh`,
    "cargo test",
  ];
  expect(trapsAfter(4, work)).toEqual([]);
});

test("a step is not credited where the error asked for an operand and the next try had one", () => {
  const work = () => [
    "dotnet test => Specify which project to use",
    "dotnet build Shop.sln",
    "dotnet test tests/Shop --no-build",
  ];
  expect(trapsAfter(4, work)).toEqual([expect.stringContaining("use `dotnet test tests/Shop --no-build`")]);
});

test.each([
  [
    "a check of the script that failed",
    ["python scripts/gen.py => No module named yaml here", "ruff check scripts/gen.py"],
  ],
  [
    "other work in like words",
    [
      "npm run gen:api => the schema is not there ## Regenerate the API client types",
      "make gen-db ## Regenerate the database client types",
    ],
  ],
  ["a test without the failed build's options", ["cargo build --release => linker lld not found", "cargo test"]],
  ["a test's own option", ["go build ./... => the C compiler is missing", "go test -race ./..."]],
  ["a task before another task", ["make build => cannot reach the Docker daemon", "make fmt", "make test"]],
])("%s is no cure of a form that never passed", (_, work) => expect(trapsAfter(4, () => work)).toEqual([]));

test("a step is no cure if it mostly led to another error", () => {
  const work = (day) => [
    "npm test => the addon is for another version",
    "npm rebuild",
    `npm test${day < 2 ? "" : " => could not load the binary"}`,
  ];
  expect(trapsAfter(8, work)).toEqual([]);
});

test("the installs of two ecosystems do not prove each other", () => {
  const work = (day) => ["make test => vitest: command not found", day ? "npm install" : "bundle install", "make test"];
  expect(trapsAfter(2, work)).toEqual([]);
});

test("an option that only reworded the error, and was left out again, is no cure", () => {
  const work = () => [
    "./index.sh data => cannot reach the model server and nothing is cached",
    "./index.sh data --batch 8 => cannot reach the model server",
    "OFFLINE=1 ./index.sh data",
  ];
  const cures = trapsAfter(4, work).map((line) => line.split(": use ")[1]);
  expect(new Set(cures)).toEqual(new Set(["`OFFLINE=1 ./index.sh data`."]));
});
