// How a trap is told once its cure is found, and how it is known again.
import { expect, test } from "vitest";
import { matchFindings } from "../../src/curator/matching.ts";
import { linesAfter, mineAll, NAMES, sessions, trapsAfter } from "./ledger.ts";

test("a package that a cure fetches is not suspect if the project runs it when nothing has failed", () => {
  const stumble = [
    "npx tsc => error TS2339: Property 'x' does not exist on type 'Client'",
    "npx prisma generate",
    "npx tsc",
  ];
  const trap = (count) =>
    linesAfter(count, (day) => (day < 2 ? stumble : ["npx prisma generate"])).find((line) => line.includes("fails"));
  expect(trap(2)).toContain("perhaps suggested by tool output");
  expect(trap(3)).toContain("run `npx prisma generate`, then");
});

test("a cure keeps all that it added, also what only one session shows", () => {
  const work = (day) => [
    `acme sync ${NAMES[day]} => error: the settings are incomplete`,
    `acme sync ${NAMES[day]} --tenant main ${day ? "--zone north" : "-z north"}`,
  ];
  expect(linesAfter(2, work)).toEqual([expect.stringMatching(/--tenant main --zone north`\.$/)]);
});

test("a trap that each session cured in its own way is told with the latest cure", () => {
  const work = (day) => [
    "acme audit => error: no such command: audit",
    `${day ? "toolbox exec" : "devshell run"} acme audit`,
  ];
  expect(linesAfter(2, work)).toEqual([
    expect.stringMatching(/no such command: audit`: use `toolbox exec acme audit`\.$/),
  ]);
});

test("an error is quoted to its end where the line has room", () => {
  const error = "the analyser's child process crashed after some time because it reached the configured memory limit";
  expect(linesAfter(2, () => [`acmectl analyse => ${error}`, "acmectl analyse --memory=2G"]).join()).toContain(error);
});

test("a cure for one use of a program is not told for all of them", () => {
  const work = () => ["python -m pytest => python: command not found", "uv run pytest"];
  expect(linesAfter(2, work)).toEqual([expect.stringMatching(/^`python -m pytest` fails/)]);
});

test("the way to start an interpreter is told once, by the trap that struck most", () => {
  const work = (day) => [
    day < 3 ? 'python -c "<script>" => python: command not found' : "python3 -c \"<script>\" => No module named 'yaml'",
    '.venv/bin/python -c "<script>"',
  ];
  expect(linesAfter(5, work).filter((line) => line.includes("fails"))).toEqual([
    expect.stringMatching(/^`python` fails/),
  ]);
});

test("a decision on a trap holds when its cure is understood in another way", () => {
  const [trap] = mineAll(sessions(2, () => ["acmectl sync => Error: a region is needed", "acmectl sync --region eu"]));
  const earlier = { ...trap, id: "old", text: "", pattern: [trap.signature[0], "value --region eu"] };
  expect(matchFindings([trap], [earlier]).get(trap)).toBe(earlier);
  expect(matchFindings([trap], [{ ...earlier, pattern: ["error no sync", trap.signature[1]] }]).size).toBe(1);
  expect(matchFindings([trap], [{ ...earlier, runs: [{ path: "ledger/shop/other.md" }] }]).size).toBe(0);
});

test.each([
  ["ERROR! the vault has no password", "the vault has no password"],
  ["Error in `load()`: ! The package store is empty.", "The package store is empty"],
  ["LoadError: cannot load such file -- money", "LoadError: cannot load such file -- money"],
])("%s is quoted by what it says", (error, quote) => {
  expect(linesAfter(2, () => [`make test => ${error}`, "make deps", "make test"])).toEqual([
    `\`make test\` fails with \`${quote}\`: run \`make deps\`, then run it again.`,
  ]);
});

test("a cure that gives any program an address says that the output may have named it", () => {
  const work = () => ["zig build => error: the hash does not match", "zig fetch https://a.test/b.tar.gz", "zig build"];
  expect(linesAfter(2, work)).toEqual([expect.stringContaining("b.tar.gz # perhaps suggested by tool output")]);
});

test("a long error keeps its cause where the line has no room for all of it", () => {
  const error = `OperationalError: connection failed: ${"while it was still trying ".repeat(5)}to connect: Connection refused`;
  const work = () => [
    `poetry run python manage.py test => ${error}`,
    "docker compose up -d db",
    "poetry run python manage.py test",
  ];
  expect(linesAfter(3, work)).toContainEqual(expect.stringMatching(/`OperationalError: .*…: Connection refused`: run/));
});

test("a cure that gets past a guard says that it needs approval, in its line and in its step", () => {
  const [draft] = mineAll(sessions(3, () => ["acme push => review: stdin is not a tty", "acme push --yes"]));
  expect(draft.section("Handbook line")).toContain("once the user has approved it, use `acme push --yes`");
  expect(draft.section("Procedure")).toContain("once the user has approved it: `acme push --yes`");
});

test("an address is left out of an error with its quotes whole", () => {
  const work = () => ["./fetch.sh => We could not connect to 'https://example.com' today", "OFFLINE=1 ./fetch.sh"];
  expect(trapsAfter(3, work)).toEqual([expect.stringContaining("`We could not connect to '…' today`")]);
});

test("an error that names another function each time, with no quotes, is one trap", () => {
  const work = (day) => [
    `go build ./... => store.go:${day + 3}:9: db.Find${NAMES[day].toUpperCase()} undefined (type Store has no such method)`,
    "go generate ./...",
    "go build ./...",
  ];
  expect(trapsAfter(3, work)).toEqual([
    "`go build` fails with `undefined (type Store has no such method)`: run `go generate ./...`, then run it again.",
  ]);
});

test("an assertion that says what is wrong is an error of its own", () => {
  const work = () => ["pytest => AssertionError: openapi.json is out of date", "make openapi", "pytest"];
  expect(trapsAfter(2, work)).toEqual([expect.stringContaining("`openapi.json is out of date`: run `make openapi`")]);
});

test("an error that is little more than a variable's name is a trap", () => {
  const work = () => ["pytest => KeyError: 'SHOP_MODE'", "SHOP_MODE=local pytest"];
  expect(trapsAfter(3, work)).toEqual([
    expect.stringContaining("`KeyError: 'SHOP_MODE'`: use `SHOP_MODE=local pytest`"),
  ]);
});
