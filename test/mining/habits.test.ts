// The checks that agents run after a change.
import { expect, test } from "vitest";
import { commandsOf, mine, NAMES, session, sessions } from "./ledger.ts";

test("checks that follow no edit are for the commit that follows them", () => {
  const [draft] = mine(sessions(6, (day) => ["just lint", "just test", `> Wrap up ${NAMES[day]}`, "git commit -m x"]));
  expect(draft.section("When to use")).toMatch(/^Use before committing/);
});

test("checks that few sessions took are not said to follow every change", () => {
  const work = (every) => (day) => [
    `edit src/${day}.py`,
    ...(day % every ? [] : ["just lint-schemas", "just unit-tests"]),
  ];
  const [usual, rare] = [2, 8].map((every) => mine(sessions(40, work(every))));
  expect([usual.map(({ confidence }) => confidence >= 80), rare]).toEqual([[true], []]);
});

const checks = (day) => ["tidyup --fix", `vetter check src/${NAMES[day]}.go`, "./scripts/test-fast.sh"];

test("checks follow a change also where most edits were made by inline scripts", () => {
  const edit = (day) => (day % 2 ? `edit src/${NAMES[day]}.go` : 'python3 - <<< "<script>"');
  const [draft] = mine(sessions(10, (day) => [edit(day), ...checks(day)]));
  expect(draft.section("When to use")).toBe("Use after changing `.go` files.");
});

test("an unknown program that is told to fix is a check", () => {
  const work = (day) => [`edit src/${NAMES[day]}.go`, "tidyup --fix", "go mod tidy", "./scripts/test-fast.sh"];
  expect(mine(sessions(8, work))[0].text).toContain("# Check a change\n");
});

test("a habit is not left to a skill that was loaded in half of its sessions", () => {
  const work = (day) => [`edit src/${NAMES[day]}.go`, "./scripts/lint-all.sh", "./scripts/test-fast.sh"];
  const other = (day) => [`edit docs/${NAMES[day]}.md`, `edit docs/${NAMES[day]}-more.md`, `show-${NAMES[day]}`];
  const entries = NAMES.map((_, day) => session(day, work(day), { under: day % 2 ? "ship" : undefined }));
  expect(mine([...entries, ...sessions(10, other)])[0].confidence).toBeGreaterThanOrEqual(80);
});

test("two checks share their blank although they looked at different files", () => {
  const work = (day) => [`edit ${NAMES[day]}.py`, `ruff check ${NAMES[day]}.py`, `mypy lib/${NAMES[9 - day]}.py`];
  const [draft] = mine(sessions(8, (day) => work(day).map((line) => line.replace(/^(?!edit)/, "pixi run "))));
  expect(draft.commands).toEqual(["pixi run ruff check <path>", "pixi run mypy <path>"]);
});

test("a habit that is cut off before its commit keeps its evidence", () => {
  const checks = ["./scripts/lint-all.sh", "./scripts/test-fast.sh"];
  const work = (day) => ["git switch -c work", `edit src/${NAMES[day]}.go`, ...checks, "git commit -m x"];
  const [draft] = mine(sessions(8, work));
  expect([draft.commands, draft.runs[0].steps]).toEqual([checks, [1, 2]]);
  expect(draft.evidenceText).toContain("held later 20/20");
});

test("one check is no workflow, whatever is staged or noted beside it", () => {
  const work = (beside) => (day) => [`edit src/${NAMES[day]}.go`, "./scripts/test-fast.sh", beside];
  for (const beside of ["git add -A", "edit notes/log.md"]) expect(commandsOf(sessions(8, work(beside)))).toEqual([]);
});

test("a check that few runs took in another part of the repository is for changes there", () => {
  const textWith = (folder) => {
    const work = (day) => [
      `edit api/${NAMES[day]}.py`,
      "[api] ./lint.sh",
      "[api] ./test.sh",
      day % 5 < 2 && `[${folder}] npx tsc`,
    ];
    return mine(sessions(10, work))[0].section("Procedure");
  };
  expect(textWith("api")).toContain("if the change bears on it");
  expect(textWith("web")).toContain("if files under `web/` changed");
});

test("the ticket that was read before the change is no step of the habit after it", () => {
  const checks = ["./scripts/lint-all.sh", "./scripts/test-fast.sh"];
  const work = (day) => [
    `edit src/${NAMES[9 - day]}.go`,
    `gh issue view ${day + 10}`,
    `edit src/${NAMES[day]}.go`,
    ...checks,
  ];
  expect(commandsOf(sessions(8, work))).toEqual([checks]);
});
