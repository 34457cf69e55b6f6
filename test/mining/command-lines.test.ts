import { expect, test } from "vitest";
import { handbookLines, sessions } from "./ledger.ts";

const NAMES = ["cart", "tax", "stock", "email", "price", "basket", "wallet", "parcel", "refund", "coupon"];
const lines = (count, work) => handbookLines(sessions(count, work));

test("a formatter that only checks is not said to format", () => {
  expect(lines(4, () => ["[web] npx prettier --check ."])).toEqual([
    "Check the formatting: `npx prettier --check .` in `web/`",
  ]);
});

test("a generator's line names the change that calls for it", () => {
  const work = (day) => (day % 2 ? [`edit src/${NAMES[day]}.ts`] : ["edit db/schema.prisma", "pnpm gen:models"]);
  expect(lines(10, work)).toEqual(["Generate the models, after changing `db/schema.prisma`: `pnpm gen:models`"]);
});

test("an occasional form stands beside the usual one, and never alone", () => {
  const work = (day) => ["go test ./...", day % 2 && "CGO_ENABLED=0 go test ./..."];
  expect(lines(10, work)).toEqual(["Run the tests: `go test ./...` or `CGO_ENABLED=0 go test ./...`"]);
});

test("a command that a skill tells gets no line, and one of a held workflow only if it is also run alone", () => {
  const extract = "make i18n-extract ## Extract the messages";
  const work = (last, alone) => (day) => (day < alone ? [extract] : ["> refresh the translations", extract, last]);
  expect(lines(10, work("make i18n-compile", 2))).toEqual([]);
  expect(lines(10, work("git push --force", 0))).toEqual([]);
  expect(lines(10, work("git push --force", 2))).toEqual(["Extract the messages: `make i18n-extract`"]);
});

test("a command that always had one mode or another keeps the commonest", () => {
  const work = (day) => [
    `[web] npx prettier ${day % 2 ? "--write" : "--check"} .`,
    day === 1 && "[web] npx prettier --write .",
  ];
  expect(lines(6, work)).toEqual([expect.stringContaining("`npx prettier --write .`")]);
});

test("a command that is given an installed skill's files belongs to that skill", () => {
  const work = (folder) => () => [`[docs] npx markdownlint --config ${folder}/style.json a.md`];
  expect([lines(4, work(".claude/skills/style")).length, lines(4, work("tools")).length]).toEqual([0, 1]);
});
