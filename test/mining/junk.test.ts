import { expect, test } from "vitest";
import { commandsOf, mine, mineAll, NAMES, session, sessions } from "./ledger.ts";

/** In a project that was worked on during a week. */
const onOneDay = (count, linesOf) => [
  ...Array.from({ length: count }, (_, hour) => session(hour / 24, linesOf(hour))),
  ...Array.from({ length: 6 }, (_, day) => session(day + 1, [`edit src/${NAMES[day]}.ts`])),
];

test("steps with no word or occasion are a draft only if they are seldom taken apart", () => {
  const pair = ["acmectl cache clear", "acmectl index rebuild"];
  const elsewhere = (day) => [`> Look at ${NAMES[day]}`, pair[1], `> And at ${NAMES[day + 1]}`, pair[1]];
  expect(commandsOf(sessions(3, () => pair))).toEqual([pair]);
  expect(commandsOf(sessions(9, (day) => (day % 3 ? elsewhere(day) : pair)))).toEqual([]);
});

test("a tool that is driven step by step, over and over, gives no draft", () => {
  const drive = (page) => [`pagebot open /${page}`, `pagebot click ${page}-button`];
  const work = (day) =>
    [0, 1, 2].flatMap((page) => [
      ...drive(NAMES[day + page]),
      `pagebot click ${page}`,
      `pagebot open /${page}`,
      `pagebot open /${page}/a`,
      `pagebot click a${page}`,
      `pagebot click b${page}`,
    ]);
  expect(commandsOf(sessions(4, work))).toEqual([]);
});

test("files that changed together on one day only are work in hand", () => {
  const both = () => ["edit docs/en/guide.md", "edit docs/de/guide.md"];
  expect([commandsOf(sessions(4, both)).length, commandsOf(onOneDay(4, both)).length]).toEqual([1, 0]);
});

test("what is spoken of on one day only is no wish, unless the person insists", () => {
  const said = (first) => (day) => [
    `> Task ${day}`,
    `> ${[first, "yes, shorten the abstract", "ok shorten the abstract"][day]}`,
  ];
  const [plain, insisting] = [said("now shorten the abstract"), said("always shorten the abstract")];
  expect([sessions(3, plain), onOneDay(3, plain), onOneDay(3, insisting)].map((one) => mine(one).length)).toEqual([
    1, 0, 1,
  ]);
});

test("steps that the project takes anyway are not the inside of a broad command that was mostly over them", () => {
  const [extract, merge] = ["make i18n-extract", "./tools/merge-catalogs.sh"];
  const together = sessions(5, () => ["> Refresh the translations", extract, merge], { under: "work" });
  const apart = [extract, merge].flatMap((step, which) =>
    [0, 1, 2].map((day) => session(10 + 3 * which + day, [step])),
  );
  expect([commandsOf(together), commandsOf([...together, ...apart])]).toEqual([[], [[extract, merge]]]);
});

test("source files of one name are copies only if each is for a language", () => {
  const drafts = (folders) =>
    commandsOf(sessions(4, () => folders.map((folder) => `edit src/${folder}/index.ts`))).length;
  expect([drafts(["cart", "stock"]), drafts(["de", "fr"])]).toEqual([0, 1]);
});

test("an edit that cured an error gives no draft, since the ledger does not hold it", () => {
  const work = () => ["make site => error: the theme plugin is not listed", "edit site.yml", "make site"];
  expect(mine(sessions(5, work))).toEqual([]);
});

test("a short reply in another language is no wish, and the same words are one if they always lead to the same work", () => {
  const work = (file) => (day) => [`> Tarefa ${day}`, `edit src/a${day}.ts`, "> pode seguir", `edit ${file(day)}`];
  const counts = [(day) => `src/b${day}.ts`, () => "NOTES.md"].map((file) => mine(sessions(5, work(file))).length);
  expect(counts).toEqual([0, 1]);
});

test("an installed skill's script is no part of a cure", () => {
  const work = (day) => [
    `python ${NAMES[day]}.py => zsh: command not found: python`,
    "node ~/.codex/skills/notes/scripts/sync.js",
    `python3 ${NAMES[day]}.py`,
  ];
  expect(mine(sessions(2, work)).map(({ section }) => section("Handbook line"))).toEqual([
    "`python` fails with `command not found: python`: use `python3`.",
  ]);
});

test("an order that only names a command of the handbook is no rule", () => {
  const work = (day) => [`> rework the ${NAMES[day]}`, "> run just polish", "just polish ## Polish the assets"];
  expect(mineAll(sessions(6, work)).map(({ handbook }) => handbook)).toEqual(["commands"]);
});

test("a step is never left without the option that it cannot do without", () => {
  const work = (day) => [
    `edit src/${NAMES[day]}.ts`,
    "> create a PR",
    day % 2 ? "git add -A" : `git add ${day % 4 ? "." : `src/${NAMES[day]}.ts`}`,
    `git commit -m ${NAMES[day]}`,
    "git push",
    `gh pr create --title ${NAMES[day]}`,
  ];
  expect(commandsOf(sessions(8, work))[0][0]).toMatch(/^git add \S/);
});

test("a fetched tool's own errors do not suggest that tool", () => {
  const work = (day) => [
    "npx shopkit query => No such database in your shopkit.json",
    `edit src/${NAMES[day]}.ts`,
    "npx shopkit generate ## Generate the types",
  ];
  const commands = mineAll(sessions(4, work)).flatMap((draft) => draft.commands);
  expect(commands).toContain("npx shopkit generate");
});

test("one command and the file whose change calls for it are no workflow", () => {
  const work = (day) =>
    day % 3
      ? [`edit src/${NAMES[day]}.ts`]
      : ["edit book.tex", "typeset-preview book.pdf ## Preview the typeset text", "edit book.tex"];
  expect(commandsOf(sessions(10, work))).toEqual([]);
});
