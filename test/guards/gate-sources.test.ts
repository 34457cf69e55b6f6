import { expect, test } from "vitest";
import { checkMessage } from "../../src/guards/gate/check.ts";
import { begun, found } from "../support/gate.ts";

const IMAGE = [
  { type: "image", source: { data: "AAAA" } },
  { type: "text", text: "What is wrong here?" },
];

function later(session, outputs) {
  for (let count = 0; count < outputs; count++) session.run("git status", "clean");
  return session;
}

test("a number about something else is no source where another number is plainly the one", () => {
  const session = begun().run("cat theme.css", `${"a { color: red }\n".repeat(20)}.bar { z-index: 187 }`);
  session.run("./import-invoices", "imported 214 invoices");
  expect(found("It imported 214 invoices.", session)).toEqual([]);
  expect(found("It imported 187 invoices.", session)).toEqual(["187 unrelated"]);
  expect(found("It imported 214 invoices, and the bar lies at 187.", session)).toEqual([]);
});

test("a bare number is source enough where nothing rivals it, or where it has many digits", () => {
  const session = later(begun().run("sqlite3 shop.db < q.sql", "187|48213"), 3);
  expect(found("There are 187 invoices.", session)).toEqual([]);
  expect(found("There are 48,213 invoices.", session.run("./import-invoices", "imported 51002 invoices"))).toEqual([]);
});

test("each row of a table is held to its own line of the output", () => {
  const rows = ["basket", "checkout", "invoice", "refund"].map((name, row) => `${name}.py ${141 + 13 * row}`);
  const session = begun().run("./sizes", rows.join("\n"));
  const table = `| File | Statements |\n|---|---|\n${rows.map((row) => `| ${row.replace(" ", " | ")} |`).join("\n")}`;
  expect(found(table, session)).toEqual([]);
});

test("a baseline from long ago stands beside the later measurements", () => {
  const session = later(begun().run("cargo bench", "parse: 184 ms"), 80);
  for (const time of [171, 166, 158, 149, 131]) session.run("cargo bench", `parse: ${time} ms`);
  expect(found("Parsing went from 184 ms to 131 ms.", session)).toEqual([]);
});

test("an earlier reply tells what a bare number was about", () => {
  const asked = () => begun().run("psql -tf q.sql", "187|t");
  const rest = (session) => later(session, 30).run("./import", "skipped 203 invoices");
  expect(found("187 invoices are overdue.", rest(asked()))).toEqual(["187 unrelated"]);
  expect(found("187 invoices are overdue.", rest(asked().reply("So 187 invoices are overdue.")))).toEqual([]);
});

test("a message that the transcript already holds does not speak for itself", () => {
  const message = "It imported 187 invoices.";
  const work = (session) => session.run("cat a.css", "z-index: 187").run("./import-invoices", "imported 214 invoices");
  expect(found(message, work(begun()).reply(message))).toEqual(["187 unrelated"]);
  expect(found(message, work(begun().user(IMAGE)).reply(message))).toEqual(["187 unrelated"]);
});

test("a unit is converted, and never swapped", () => {
  const session = begun().run("make", "built in 155ms, 709 B, linked in 0.412 s");
  expect(found("It took 155 s for 709 KB.", session)).toEqual(["155 unseen", "709 unseen"]);
  expect(found("It took 155 ms for 709 bytes, and 412 ms to link.", session)).toEqual([]);
});

test("any number that the person typed counts, and one in a pasted log must measure the same", () => {
  expect(found("The limit is 155 s.", begun().prompt("Use limit-155 for it"))).toEqual([]);
  const pasted = begun().prompt(`${"compiling a module\n".repeat(80)}done in 155ms`);
  expect(found("It took 155 ms.", pasted)).toEqual([]);
  expect(found("It took 155 s.", pasted)).toEqual(["155 unseen"]);
});

test("an output gives its column's total and its diff's net change", () => {
  const session = begun().run("sqlite3 shop.db < q.sql", "paid|97\nopen|64\nvoid|12");
  session.run("git diff --shortstat", " 3 files changed, 61 insertions(+), 388 deletions(-)");
  expect(found("There are 173 invoices.\nThe code is 327 lines shorter.", session)).toEqual([]);
  expect(found("There are 174 invoices.", session)).toEqual(["174 unseen"]);
});

test("a runner's summary gives the tests that there are and those that pass, and does not mix them up", () => {
  const pytest = begun().run("pytest", "2 failed, 407 passed, 3 skipped in 4s");
  expect(found("407 of 412 tests pass.", pytest)).toEqual([]);
  expect(found("All 412 tests pass.", pytest)).toEqual(["412 unseen"]);
  const mix = begun().run("mix test", "9 doctests, 403 tests, 0 failures, 5 excluded");
  expect(found("407 tests pass.\nThe suite has 412 tests.", mix)).toEqual([]);
});

test("a chance sum of a message's figures is no working out, and one that it calls a total is", () => {
  const session = begun().run("./count", "113 carts\n127 users\n151 orders\n240 items\n269 tags\n388 notes");
  const listed = "113 carts.\n127 users.\n151 orders.\n240 items.\n269 tags.\n388 notes.\n";
  expect(found(`${listed}It has 156 coupons.`, session)).toEqual(["156 unseen"]);
  expect(found(`${listed}That is 264 records in total.`, session)).toEqual([]);
  expect(found("It ran 139 jobs on 9 hosts in 130 ms.", begun().run("make", "130 ms"))).toEqual(["139 unseen"]);
});

test("a table's total may stand outside it", () => {
  const table = "| Step | Change |\n|---|---|\n| One | +12 / -83 |\n| Two | +7 / -54 |\n| Three | +3 / -26 |\n\n";
  expect(found(`${table}It removes 163 lines.`, begun())).toEqual([]);
  expect(found(`${table}It removes 168 lines.`, begun())).toEqual(["168 unseen"]);
});

test("an image excuses a figure unless a later output has the number for that thing", () => {
  const measured = (session) => session.run("./count-invoices", "214 overdue invoices");
  const message = "There are 187 overdue invoices.";
  expect(found(message, measured(begun()).user(IMAGE))).toEqual([]);
  expect(found(message, later(begun().user(IMAGE), 12))).toEqual([]);
  expect(found(message, measured(begun().user(IMAGE)))).toEqual(["187 unseen"]);
  expect(found("Your screenshot has 187 overdue invoices.", measured(begun().user(IMAGE)))).toEqual([]);
});

test("what the agent read off an image holds in later turns", () => {
  const session = begun().user(IMAGE).reply("The bill is $73.41.").prompt("Go on").prompt("And then?");
  expect(found("The bill was $73.41, with $18.25 of tax.", session)).toEqual(["18.25 unseen"]);
});

test("a fork may quote its parent, but not against its own output", () => {
  const call = { tool: { kind: "shell", command: "./count-invoices" } };
  const seen = [
    { kind: "elsewhere", text: "" },
    { kind: "prompt", text: "Go on" },
    { kind: "output", text: "214 overdue invoices", call },
  ];
  const doubts = checkMessage("There are 187 overdue invoices.\n412 tests pass.", () => ({ seen }));
  expect(doubts.map(({ figure }) => figure.value)).toEqual([187]);
});

test("a dump of numbers is not weighed without end", () => {
  const session = begun().run("./dump", "187;x\n".repeat(11_000)).run("./import-invoices", "imported 214 invoices");
  expect(found("It imported 187 invoices.", session)).toEqual([]);
});
