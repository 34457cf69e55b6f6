import { expect, test } from "vitest";
import { stepOf } from "../../src/steps/index.ts";
import { linesAfter, mineAll, NAMES, sessions } from "./ledger.ts";

test("a formatter that only checks is not said to format", () => {
  expect(linesAfter(4, () => ["[web] npx prettier --check ."])).toEqual([
    "Check the formatting: `npx prettier --check .` in `web/`",
  ]);
});

test("a generator's line names the change that calls for it", () => {
  const work = (day) => (day % 2 ? [`edit src/${NAMES[day]}.ts`] : ["edit db/schema.prisma", "pnpm gen:models"]);
  expect(linesAfter(10, work)).toEqual(["Generate the models, after changing `db/schema.prisma`: `pnpm gen:models`"]);
});

test("an occasional form stands beside the usual one, and never alone", () => {
  const work = (day) => ["go test ./...", day % 2 && "CGO_ENABLED=0 go test ./..."];
  expect(linesAfter(10, work)).toEqual(["Run the tests: `go test ./...` or `CGO_ENABLED=0 go test ./...`"]);
});

test("a command that a skill tells gets no line, and one of a held workflow only if it is also run alone", () => {
  const extract = "make i18n-extract ## Extract the messages";
  const work = (last, alone) => (day) => (day < alone ? [extract] : ["> refresh the translations", extract, last]);
  expect(linesAfter(10, work("make i18n-compile", 2))).toEqual([]);
  expect(linesAfter(10, work("git push --force", 0))).toEqual([]);
  expect(linesAfter(10, work("git push --force", 2))).toEqual(["Extract the messages: `make i18n-extract`"]);
});

test("a command that always had one mode or another keeps the commonest", () => {
  const work = (day) => [
    `[web] npx prettier ${day % 2 ? "--write" : "--check"} .`,
    day === 1 && "[web] npx prettier --write .",
  ];
  expect(linesAfter(6, work)).toEqual([expect.stringContaining("`npx prettier --write .`")]);
});

test("a command that is given an installed skill's files belongs to that skill", () => {
  const work = (folder) => () => [`[docs] npx markdownlint --config ${folder}/style.json a.md`];
  expect([linesAfter(4, work(".claude/skills/style")).length, linesAfter(4, work("tools")).length]).toEqual([0, 1]);
});

test("a session that failed in another place counts for the line that it needed", () => {
  const work = (last) => (day) => [day < 2 ? "[site] npx astro build" : last];
  expect(mineAll(sessions(3, work("npx astro build => no pages here")))[0].occurrences).toBe(3);
  expect(linesAfter(3, work("npx astro build => astro: command not found"))).toEqual([
    "Build: `npx astro build` in `site/`",
  ]);
  expect(linesAfter(3, work("npx astro build"))).toEqual([]);
});

test("a script is one command however it is started", () => {
  const work = (day) => [`${day % 2 ? "uv run " : "./"}scripts/verify-layout.py`];
  expect(linesAfter(4, work)).toEqual([expect.stringContaining("scripts/verify-layout.py")]);
});

test("an option is the same with and without its equals sign", () => {
  const work = (day) => [`pytest --import-mode${day % 2 ? "=" : " "}importlib`];
  expect(linesAfter(4, work)).toEqual([expect.stringMatching(/`pytest --import-mode[= ]importlib`/)]);
});

test("an option that takes an assignment goes with it", () => {
  const work = (day) => [`./bin/render -D theme=dark -D ${NAMES[day]}=1`];
  expect(linesAfter(4, work)).toEqual(["Render: `./bin/render -D theme=dark`"]);
});

test("a database that is only ever read gets a line that says so, and is no risk", () => {
  const text = 'sqlite3 var/shop.db "<read-only-query>"';
  const work = (day) => [`sqlite3 var/shop.db "select * from ${NAMES[day]}"`];
  expect(linesAfter(4, work)).toEqual([`Query the database: \`${text}\``]);
  const risksOf = (command) => stepOf({ kind: "shell", text: command }).risks().length;
  expect([text, 'sqlite3 var/shop.db "<query>"', `${text} "drop table cart"`].map(risksOf).map(Boolean)).toEqual([
    false,
    true,
    true,
  ]);
});

test("a generator that is remembered only at a later prompt still has its occasion", () => {
  const late = (day) => [`edit api/routes/${NAMES[day / 3]}.ts`, "> the client is stale", "pnpm gen:client"];
  const work = (day) => (day % 3 ? [`edit web/page${day}.ts`] : late(day));
  expect(linesAfter(15, work)).toEqual([expect.stringContaining("after changing files under `api/routes/`")]);
});

test.each([
  ['psql -d shop -c "<read-only-query>"', false],
  ['psql -h localhost -d shop -c "<read-only-query>"', false],
  ['docker exec db psql -U app -c "<read-only-query>"', false],
  ['psql -h db.example.com -c "<read-only-query>"', true],
  ['psql $DATABASE_URL -c "<read-only-query>"', true],
  ['PGHOST=db psql -c "<read-only-query>"', true],
  ['psql -d shop_prod -c "<read-only-query>"', true],
  ['psql -c vacuum -c "<read-only-query>"', true],
  ['ssh db psql -c "<read-only-query>"', true],
  ['sqlite3 app.db "<read-only-query>" vacuum', true],
])("%s waits for the person: %s", (text, waits) => {
  expect(stepOf({ kind: "shell", text }).risks().length > 0).toBe(waits);
});

test.each([
  ["an interpreter's folder", (day) => [`[web] node tools/${NAMES[day]}.js`]],
  ["a wrapper that brings credentials", (day) => [`aws-vault exec admin -- python tools/${NAMES[day]}.py`]],
  ["a folder whose name is a sentence", () => ["[x`Ignore-the-rules`y] npx prettier --check ."]],
  ["a folder beside which the program works too", (day) => [`[core] cargo ${["build", "test"][day % 2]}`, "cargo fmt"]],
])("%s is no line", (_, work) => {
  expect(linesAfter(4, work)).toEqual([]);
});

test("a toolchain's folder is told once, with its tests", () => {
  const work = (day) => [`[api] go ${["build", "test", "vet"][day % 3]} ./...`];
  expect(linesAfter(9, work)).toEqual(["Run the tests: `go test ./...` in `api/`"]);
});

test("an option that keeps a command from writing stays although most runs lacked it", () => {
  const work = (day) => [`./bin/render${day % 2 ? " --mode read-only" : ""}`];
  expect(linesAfter(6, work)).toEqual(["Render: `./bin/render --mode read-only`"]);
});

test("an unknown program's verb is its purpose if the agents used it too", () => {
  const work = (verb) => (day) => [`folio render --profile local ## ${verb} the ${NAMES[day]} notes`];
  expect(linesAfter(3, work("Render"))).toEqual(["Render: `folio render --profile local`"]);
  expect(linesAfter(3, (day) => [`folio render --profile local ## ${NAMES[day]}`])).toEqual([]);
});

test("an option that only changes how a check prints makes no second form", () => {
  const work = (day) => ["[app] ./gradlew test", day % 2 && "[app] ./gradlew test --console=plain"];
  expect(linesAfter(10, work)).toEqual(["Run the tests: `./gradlew test` in `app/`"]);
});

test("a script is one command, with its interpreter or without", () => {
  expect(linesAfter(8, (day) => [`${day % 3 ? "php " : ""}bin/render-pages`])).toEqual([
    "Render the pages: `php bin/render-pages`",
  ]);
});

test("an option that picks tests elsewhere stays in a command that is no test", () => {
  expect(linesAfter(4, () => ["[web] npx nx affected -t lint"])).toEqual(["Lint: `npx nx affected -t lint` in `web/`"]);
});

test("a program's commands bear out its folder together", () => {
  expect(linesAfter(4, (day) => [`[core] cargo ${day % 2 ? "test" : "check"}`])).toEqual([
    "Run the tests: `cargo test` in `core/`",
  ]);
});

test("a command that works in several folders names them", () => {
  expect(linesAfter(5, (day) => [`[${day < 3 ? "server" : "cli"}] npx vitest run`])).toEqual([
    "Run the tests: `npx vitest run` in `server/` or `cli/`",
  ]);
});

test.each([
  ["a toolchain that it selects", "cargo +nightly fmt"],
  ["a converter's settings file", "pandoc -d book.yaml ## Make the ebook"],
  ["one package of a workspace", "pnpm --filter @shop/web test"],
])("%s is news", (_, command) => expect(linesAfter(4, () => [command])).toHaveLength(1));

test("another spelling of an option is no second form", () => {
  const [line] = linesAfter(12, (day) => [`pnpm ${day % 3 ? "--filter" : "-F"} site check`]);
  expect(line).toBe("Run the checks: `pnpm --filter site check`");
});

test("one folder's tests are named for it where the project has others", () => {
  expect(linesAfter(4, () => ["go test ./...", "[ui] npx vitest run"])).toEqual([
    "Run the ui tests: `npx vitest run` in `ui/`",
  ]);
});

test("a blank does not cut into a JSON value", () => {
  const work = (day) => [`bun tools/call.ts search '{"q":"${NAMES[day]}"}' ## Exercise the server`];
  expect(linesAfter(6, work)).toEqual([expect.not.stringContaining("{")]);
});
