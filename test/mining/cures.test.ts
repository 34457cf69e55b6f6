// What is found as the cure of a failure.
import { expect, test } from "vitest";
import { linesAfter, NAMES, trapsAfter } from "./ledger.ts";

test("an option that later runs took up, on other targets, is the cure of an error that only runs without it meet", () => {
  const work = (day) => [
    `pytest tests/test_${NAMES[day]}.py => ImportError: attempted relative import with no known parent package`,
    "edit app/a.py",
    `pytest --import-mode=importlib tests/test_${NAMES[day + 4]}.py`,
  ];
  expect(linesAfter(4, work)).toContainEqual(expect.stringMatching(/fails with `ImportError.*--import-mode=importlib/));
});

test("quotes around a pattern are a cure", () => {
  const work = (day) => [
    `pip install shop[${NAMES[day]}] => zsh: no matches found: shop[${NAMES[day]}]`,
    `pip install "shop[${NAMES[day]}]"`,
  ];
  expect(linesAfter(3, work)).toContainEqual(
    expect.stringMatching(/no matches found`: quote an argument that holds `\[`, as in `pip install "<[\w-]+>"`\.$/),
  );
});

test("so is leaving out a wrapper", () => {
  const work = () => ["rtk npx eslint src => Error: could not parse the output as JSON", "npx eslint src"];
  expect(linesAfter(3, work)).toEqual([
    "`rtk` fails with `could not parse the output as JSON`: run it without `rtk`, as in `npx eslint src`.",
  ]);
});

test.each([
  [
    "an option in its short and its long spelling",
    (day) => [
      `acme sync ${NAMES[day]} => error: a tenant is required`,
      `acme sync ${NAMES[day]} ${day ? "--tenant" : "-t"} main`,
    ],
    "use `acme sync <name> --tenant main`.",
  ],
  [
    "a variable that is set inline and exported",
    (day) => [
      `pytest tests/test_${NAMES[day]}.py => KeyError: environment variable DATABASE_URL is not set`,
      day && "export DATABASE_URL=sqlite:///t.db",
      `${day ? "" : "DATABASE_URL=sqlite:///t.db "}pytest tests/test_${NAMES[day]}.py`,
    ],
    "use `DATABASE_URL=sqlite:///t.db pytest <test-path>`.",
  ],
  [
    "an environment that is entered and named",
    (day) => [
      `pytest tests/test_${NAMES[day]}.py => ModuleNotFoundError: No module named 'django'`,
      day && "source .venv/bin/activate",
      `${day ? "" : ".venv/bin/"}pytest tests/test_${NAMES[day]}.py`,
    ],
    "use `.venv/bin/pytest <test-path>`.",
  ],
  [
    "a limit that is raised by different amounts",
    (day) => [
      "vendor/bin/phpstan analyse => Fatal error: Allowed memory size of 134217728 bytes exhausted",
      `vendor/bin/phpstan analyse --memory-limit=${day + 1}G`,
    ],
    "use `vendor/bin/phpstan analyse --memory-limit=2G`.",
  ],
  [
    "a script in another folder, which the error names by its whole path",
    (day) => [
      `python scripts/links.py docs/${NAMES[day]}.md => python: can't open file '/srv/shop/scripts/links.py'`,
      `python tools/links.py docs/${NAMES[day]}.md`,
    ],
    "use `python tools/links.py docs/<file>`.",
  ],
  [
    "leaving out a missing wrapper, which the ledger does not show",
    () => ["npm test => zsh: command not found: timeout", "npm test"],
    "`timeout` fails with `command not found: timeout`: run it without `timeout`, as in `npm test`.",
  ],
  [
    "another subcommand that changes the same thing",
    (day) => [
      `acme ticket amend 1${day} --text x => error: the old API is switched off`,
      `acme api patch tickets/1${day}`,
    ],
    "use `acme api patch tickets/<ticket-id>`.",
  ],
  [
    "one operand in place of two",
    (day) => [
      `cargo test ${NAMES[day]} ${NAMES[day + 1]} => error: unexpected argument '${NAMES[day + 1]}' found`,
      `cargo test ${NAMES[day]}`,
    ],
    "give it only 1 argument at a time, as in `cargo test <test-name>`.",
  ],
  [
    "an option that is needed only beside a variable",
    (day) => [
      "go test ./...",
      `GOOS=windows go test ./${NAMES[day]} => fork/exec /tmp/${NAMES[day]}.test.exe: exec format error`,
      `GOOS=windows go test -c ./${NAMES[day]}`,
    ],
    "use `GOOS=windows go test -c <path>`.",
  ],
])("two sessions prove a cure: %s", (_, work, cure) => {
  expect(linesAfter(2, work).map((line) => line.slice(-cure.length))).toEqual([cure]);
});

test("a cure is found although other sessions avoid the error in another way", () => {
  const error = "ImportError: attempted relative import with no known parent package";
  const struck = (day) => [
    `pytest tests/a${day}.py => ${error}`,
    "edit app/a.py",
    `pytest --import-mode=importlib tests/b${day}.py`,
  ];
  const work = (day) => (day % 3 ? [`python -m pytest tests/c${day}.py`] : struck(day));
  expect(linesAfter(12, work)).toContainEqual(
    expect.stringMatching(/fails with `ImportError.*--import-mode=importlib/),
  );
});

test("one cure is enough where the error struck twice and other sessions pass in that form", () => {
  const failure = "make docs => sphinx-build: command not found";
  const work = (day) => [day < 2 && failure, day !== 1 && "uv run make docs"];
  const traps = (count) => trapsAfter(count, work);
  expect([traps(2), traps(3)]).toEqual([
    [],
    ["`make docs` fails with `sphinx-build: command not found`: use `uv run make docs`."],
  ]);
});

test("another program that is given the same work is a cure", () => {
  const work = () => ["pdflatex main.tex => The fontspec package requires XeTeX", "xelatex main.tex"];
  expect(linesAfter(2, work)).toEqual([expect.stringMatching(/: use `xelatex main.tex`\.$/)]);
});

test("another program that is given the same file is a cure, whatever its options", () => {
  const work = () => [
    "pdflatex thesis.tex => The fontspec package requires XeTeX",
    "latexmk -lualatex -outdir=build thesis.tex",
  ];
  expect(linesAfter(2, work).join()).toContain("use `latexmk -lualatex -outdir=build thesis.tex`");
});

test("a wrong name inside a word is a trap, whichever wrong name each session guessed", () => {
  const list = (team) => `acmectl stock list --from teams/${team}/stock`;
  const work = (day) => [`${list(NAMES[day])} => Error: there is no list 'teams/${NAMES[day]}'`, list("retail")];
  expect(linesAfter(2, work)).toEqual([
    expect.stringContaining("write `teams/retail` in place of the name that it quotes"),
  ]);
});

test("an option that one package needs is a cure, although the others pass without it", () => {
  const work = (day) => [
    `go test ./${NAMES[day]}`,
    "go test ./live/probes => package shop/live/probes: build constraints exclude all Go files",
    `go test -tags${day ? " " : "="}live ./live/probes${day ? "" : " => probe_test.go:9: want 2, got 3"}`,
  ];
  expect(linesAfter(2, work)).toEqual([expect.stringMatching(/build constraints.*use `go test -tags[= ]live/)]);
});

test("the right name of a task is a cure, whatever options came with it", () => {
  const work = (day) => [
    "./gradlew testDebug => Task 'testDebug' is ambiguous in this project",
    `./gradlew testFreeDebug --tests ${NAMES[day]}`,
    "./gradlew recordScreens",
  ];
  expect(trapsAfter(3, work)).toEqual([expect.stringContaining("use `./gradlew testFreeDebug`")]);
});

test.each([
  [
    "a missing program started through a wrapper, with other arguments",
    (day) => [`php -l src/${NAMES[day]}.php => command not found: php`, "ddev php bin/phpunit"],
    "use `ddev php`.",
  ],
  [
    "another script that the agent describes as it did the missing one",
    () => ['npm run typecheck => Missing script: "typecheck" ## Check the types', "npm run compile ## Check the types"],
    "use `npm run compile`.",
  ],
  [
    "a script started as a module",
    () => ["python3 shop/seed.py => ImportError: attempted relative import", "python3 -m shop.seed"],
    "use `python3 -m shop.seed`.",
  ],
  [
    "the right operand, where the error does not repeat the wrong one",
    (day) => [`acme db show ${NAMES[day]} => there is no database of that name`, "acme db show LINKS"],
    "use `acme db show LINKS`.",
  ],
])("a cure may be %s", (_, work, advice) => {
  expect(trapsAfter(3, work)).toEqual([expect.stringContaining(advice)]);
});

test("another folder, tried on fewer tests, is a cure if all of them pass there in another session", () => {
  const failing = (day) => ["pytest => could not find a project file", `[api] pytest ${NAMES[day]}_test.py`];
  const traps = (count) => linesAfter(count, (day) => (day < 2 ? failing(day) : ["[api] pytest"])).join();
  expect([2, 3].map((count) => traps(count).includes("fails with"))).toEqual([false, true]);
});

test("another program that is described alike cures a form that never passed, and only such a form", () => {
  const work = (day) => [
    day > 2 ? "rake assets" : "rake assets => Could not find a JavaScript runtime ## Compile the static assets",
    "bin/vite bundle ## Compile static assets",
  ];
  expect(trapsAfter(3, work)).toEqual([expect.stringContaining("use `bin/vite bundle`")]);
  expect(trapsAfter(4, work)).toEqual([]);
});

test("a project's test script cures the runner's own test command, and the install on the way is not credited", () => {
  const work = (day) => [
    "bun test => error: Cannot find package 'cloudflare:test'",
    day > 0 && "bun install",
    "bun run test",
  ];
  expect(trapsAfter(3, work)).toEqual([expect.stringMatching(/^`bun test` fails with .*: use `bun run test`\.$/)]);
});

test("the wrong folder is a trap although each session failed with another command there", () => {
  const error = "npm error enoent Could not read package.json";
  const work = (day) => [`npm ${day ? "run lint" : "test"} => ${error}`, "[server] npm test"];
  expect(trapsAfter(2, work)).toEqual([expect.stringContaining("use `npm test` in `server/`")]);
});

test("a cure keeps its usual value where sessions used several", () => {
  const work = (day) => [
    "go test ./... => no such module: fts5",
    `go test -tags ${day % 2 ? "fts5" : "sqlite_fts5"} ./...`,
  ];
  expect(trapsAfter(5, work)).toEqual([expect.stringContaining("use `go test -tags sqlite_fts5 ./...`")]);
});

test("runs for another value of an option do not speak against a cure", () => {
  const work = (day) =>
    day < 3
      ? ["./mvnw -pl api compile => Could not resolve dependencies for api", "./mvnw -pl api -am compile"]
      : ["./mvnw -pl core compile"];
  expect(trapsAfter(10, work)).toEqual([expect.stringContaining("-pl api -am compile")]);
});
