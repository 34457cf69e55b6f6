import { expect, test } from "vitest";
import { mine, NAMES, session, sessions } from "./ledger.ts";

const workflows = (entries) => mine(entries).filter(({ category }) => category === "repeated-workflow");
const otherWork = (day) => [`> Rework the ${NAMES[day % 10]} page, part ${day}`, `edit web/${day}.ts`, "make check"];
const withOtherWork = (count, linesOf) =>
  sessions(4 * count, (day) => (day % 4 === 0 ? linesOf(day / 4) : otherWork(day)));

/** So much of each day's own work lies between the first step and the last that neither is near the other. */
const answerReview = (prompt, day) => [
  `> ${prompt}`,
  `reviewbot list ${day + 10}`,
  ...Array.from({ length: 30 }, (_, file) => [`edit src/${NAMES[day]}/${file}.ts`, `./try-${day}-${file}.sh`]).flat(),
  `./tools/report.sh ${day + 10}`,
];

test("steps that follow a request are a workflow, however much work lies between them", () => {
  const asked = [
    "please handle the reviewbot findings",
    "Handle the reviewbot findings on my branch",
    "new reviewbot findings came in",
    "can you handle reviewbot's findings?",
  ];
  const [draft, ...others] = workflows(withOtherWork(4, (day) => answerReview(asked[day], day)));
  expect(others).toEqual([]);
  expect(draft.description).toMatch(/^Deal with reviewbot findings|^Handle the reviewbot findings/);
  expect(draft.commands).toEqual(["reviewbot list <id>", "./tools/report.sh <id>"]);
  expect(draft.section("Procedure")).toContain("2. Make the changes that this calls for. Then ");
});

test("a host's command, or a program's prompt, is no request", () => {
  for (const prompt of ["❯ /review:findings now", "You are an agent. Handle the reviewbot findings"])
    expect(workflows(withOtherWork(4, (day) => answerReview(prompt, day)))).toEqual([]);
});

test("a word that only some runs of everyday steps follow is no request for them", () => {
  const work = (day) => [
    `> ${day < 4 ? "polish" : "extend"} ${day}`,
    `edit src/${day}.go`,
    "mise run fmt",
    "mise run vet",
  ];
  expect(workflows(sessions(30, work)).map(({ section }) => section("When to use"))).toEqual([
    expect.stringMatching(/^Use after changing/),
  ]);
});

test("two sets of checks that follow the same changes are one draft", () => {
  const work = (day) => [
    `edit src/${NAMES[day]}.ts`,
    "just unit-tests",
    day % 2 ? "just lint-schemas" : "just lint-docs",
  ];
  expect(workflows(sessions(10, work)).map(({ commands }) => commands.toSorted())).toEqual([
    ["just lint-docs", "just lint-schemas", "just unit-tests"],
  ]);
});

test("a step whose result is never seen stays in its procedure, and one behind a failure does not", () => {
  const step = (text, outcome, chained) => ({ kind: "shell", text, outcome, chained });
  const steps = [
    step("./tools/prepare.sh", "ok"),
    step("./tools/mock-server.sh", "unknown"),
    step("./tools/probe.sh", "failed"),
    step("./tools/celebrate.sh", "unknown", true),
    step("./tools/record.sh", "ok"),
  ];
  const entries = [0, 1, 2, 3].map((day) => session(day, [{ prompt: "Record the fixtures", steps }]));
  expect(workflows(entries)[0].commands).toEqual(["./tools/prepare.sh", "./tools/mock-server.sh", "./tools/record.sh"]);
});

test("a routine is the inside of a skill straight after its loading, and no longer after much other work", () => {
  const work = (steps) => (day) => [
    "> Refresh the translations",
    "skill planning",
    ...Array.from({ length: steps }, (_, file) => `edit src/${NAMES[day]}/${file}.ts`),
    "make i18n-extract",
    "./tools/merge-catalogs.sh",
  ];
  const drafts = (steps) => workflows(sessions(5, work(steps), { under: "planning" }));
  expect([drafts(2).length, drafts(40).length]).toEqual([0, 1]);
});

test("files that a request changes first are its steps, and a release keeps its tag", () => {
  const bump = () => ["> bump version", "edit lib/shop/version.rb", "edit CHANGELOG.md", "bundle install"];
  expect(workflows(withOtherWork(3, bump))[0].commands).toEqual([
    "lib/shop/version.rb",
    "CHANGELOG.md",
    "bundle install",
  ]);
  const release = (day) => [
    "> リリースして",
    "edit package.json",
    "edit CHANGELOG.md",
    `git tag v1.${day}.0`,
    "git push --tags",
  ];
  expect(workflows(withOtherWork(3, release))[0].commands).toContain("git tag v<version>");
});

test("calls of an R package's functions are steps, and any other inline script is none", () => {
  const work = (script) => (day) => [
    `edit R/${NAMES[day]}.R`,
    `Rscript -e "${script}"`,
    `Rscript -e "devtools::test()"`,
  ];
  expect(workflows(withOtherWork(4, work("devtools::document()")))[0].commands).toEqual([
    'Rscript -e "devtools::document()"',
    'Rscript -e "devtools::test()"',
  ]);
  expect(workflows(withOtherWork(4, work("x <- 1; print(x)")))).toEqual([]);
});

test("a routine is not ready if its runs also had a script that the ledger does not keep", () => {
  const work = (script) => () => [
    "> Refresh the translations",
    "make i18n-extract",
    script,
    "./tools/merge-catalogs.sh",
  ];
  const [[whole], [holed]] = ["", 'python3 -c "<script>"'].map((script) => workflows(sessions(8, work(script))));
  expect([whole.confidence >= 80, holed.confidence >= 80]).toEqual([true, false]);
  expect(holed.evidenceText).toContain("a script that is not kept");
});

test("a command whose output is assigned stays in its step", () => {
  const work = (day) => [
    "> Fetch the nightly report",
    `ID=$(acme runs latest --branch ${NAMES[day]})`,
    "./tools/fetch-report.sh $ID",
  ];
  expect(workflows(sessions(5, work))[0].commands[0]).toMatch(/^ID=\$\(acme runs latest --branch <[\w-]+>\)$/);
});
