// Which steps a person's words asked for, and which only came after them.
import { expect, test } from "vitest";
import { readProject } from "../../src/mining/project.ts";
import { asksFor } from "../../src/mining/workflows/asked.ts";
import { procedureOf } from "../../src/mining/workflows/procedure.ts";
import { commandsOf, mine, NAMES, sessions } from "./ledger.ts";

test("the words that open a long task are no request for the steps with which it ends", () => {
  const work = (day) => [
    day % 4 ? `> Rework the ${NAMES[day % 10]} page` : `> continue the roadmap, part ${day}`,
    ...Array.from({ length: 6 }, (_, file) => `edit src/${day}/${file}.ts`),
    ...(day % 4 ? [] : ["./tools/pack.sh", "./tools/upload.sh"]),
  ];
  const drafts = mine(sessions(16, work)).filter(({ commands }) => commands.includes("./tools/upload.sh"));
  expect(drafts.map(({ description }) => description.includes("roadmap"))).toEqual([false]);
});

test("a push that nobody asked for is no step of the routine beside it", () => {
  const routine = ["./tools/extract-texts.sh", "./tools/merge-catalogs.sh"];
  const [draft] = mine(sessions(4, (day) => [`> Task ${day}`, "git push", ...routine]));
  expect(draft.commands).toEqual(routine);
});

test("a word that only an argument shares is no request to send the work", () => {
  const work = (day) =>
    day % 4
      ? [`> Rework the ${NAMES[day % 10]} page`, `edit web/${day}.ts`]
      : [
          `> look into the flaky widget, case ${day}`,
          `edit src/${day}.ts`,
          `git push origin widget/${day}`,
          `gh pr create --title "Widget ${day}"`,
          "make preview-link",
          `gh pr merge ${day}`,
        ];
  const sending = mine(sessions(24, work)).filter(({ commands }) => commands.some((one) => one.startsWith("gh pr")));
  expect(sending.map(({ description }) => /flaky|widget/i.test(description))).toEqual([false]);
});

test("a phrase asks for no sending that came only after a further prompt", () => {
  function asksToSend(between) {
    const work = (day) => ["> back to trunk", "git checkout main", between, `gh pr create --title "Rework ${day}"`];
    const runs = readProject(sessions(4, work)).lines.map((line) => ({
      anchor: line[0],
      session: line[0].session,
      taken: new Map(line.map((action) => [action.key, action])),
    }));
    const { parts } = procedureOf({ core: [...runs[0].taken.keys()], optional: [], runs });
    return asksFor("back to trunk", runs, parts);
  }
  expect([asksToSend(""), asksToSend("> Now hand in the rework")]).toEqual([true, false]);
});

test.each(["create a new page for", "fix the open bug in", "fix the failing request in"])(
  "'%s' asks for no pull request",
  (task) => {
    const work = (day) => [
      `> ${task} ${NAMES[day]}`,
      `edit src/${NAMES[day]}.ts`,
      "make check-all",
      "git commit -m x",
      "git push",
      "gh pr create --fill",
    ];
    const draft = mine(sessions(6, work)).find(({ commands }) => commands.includes("git push"));
    expect(draft.section("When to use")).toBe("Use only when asked to put finished work up for review.");
  },
);

test("a last step that the person's words mostly did not lead to is left out", () => {
  const home = ["git checkout main ## Switch to main", "git pull"];
  const branch = (day) => `git checkout -b feat/${NAMES[day]}`;
  const stepsAfter = (goesOn) => {
    const work = (day) => [
      `> Build the ${NAMES[day]}`,
      ...home,
      branch(day),
      `edit src/${NAMES[day]}.ts`,
      `> Explain the ${NAMES[day]}`,
      `edit src/${NAMES[day]}-view.ts`,
      "> back to main",
      ...home,
      goesOn(day) && branch(9 - day),
    ];
    return mine(sessions(10, work)).flatMap(({ description, commands }) =>
      description.includes("back to main") ? commands : [],
    );
  };
  expect(stepsAfter(() => true)).toEqual(["git checkout main", "git pull", "git checkout -b <branch>"]);
  expect(stepsAfter((day) => day % 5 < 2)).toEqual(["git checkout main", "git pull"]);
});

test.each(["fais la PR", "ouvre une PR"])("'%s' is an order for everyday steps, as it would be in English", (words) => {
  const work = (day) => [
    `> Corrige ${NAMES[day]}`,
    `edit src/${NAMES[day]}.php`,
    "> Et ensuite ?",
    `edit src/${NAMES[day]}-view.php`,
    `> ${words}`,
    `git commit -m ${NAMES[day]}`,
    `git push origin fix/${NAMES[day]}`,
    `gh pr create --title ${NAMES[day]}`,
  ];
  const [draft] = mine(sessions(10, work)).filter(({ commands }) => commands.length > 0);
  expect([draft.description.includes(words), draft.confidence < 80]).toEqual([true, true]);
});

test("going back to the trunk at the next prompt is no step of opening a pull request", () => {
  const stepsWith = (prompt) => {
    const open = (day) => [
      "make check-all",
      `git commit -m ${NAMES[day]}`,
      "git push",
      `gh pr create --title ${NAMES[day]}`,
    ];
    const work = (day) => [`edit src/${NAMES[day]}.ts`, ...open(day), prompt, "git checkout main"];
    return commandsOf(sessions(8, work))[0].at(-1);
  };
  expect([stepsWith(false), stepsWith("> now the next ticket")]).toEqual([
    "git checkout main",
    'gh pr create --title "<title>"',
  ]);
});

test("the everyday way to open a pull request is a draft only for a person who keeps asking for it", () => {
  const open = (day) => [
    `git commit -m "Fix ${day}"`,
    `git push -u origin fix/${day}`,
    `gh pr create --title "Fix ${day}"`,
  ];
  const drafts = (prompt, every) =>
    commandsOf(sessions(30, (day) => [`edit src/${day}.ts`, ...(day % every ? [] : [prompt, ...open(day)])])).length;
  expect([drafts("> create a PR", 2), drafts("> create a PR", 5), drafts(false, 2)]).toEqual([1, 0, 0]);
});

test("two everyday steps are not promoted for the name that the person gives them", () => {
  const work = (day) => [
    `> rework ${NAMES[day]}`,
    `edit ${day}.ts`,
    "> back to trunk",
    "git checkout main",
    "git pull",
  ];
  expect(mine(sessions(10, work)).map(({ confidence }) => confidence >= 80)).toEqual([false]);
});

test("the words that asked for a change are no request for the checks that follow it", () => {
  const checks = ["make test-fast", "make lint-all", "make check-docs"];
  const work = (day) => [
    day % 3 ? `> Rework the ${NAMES[day % 10]} page` : "> add a regression test",
    `edit src/${day}.py`,
    ...checks,
  ];
  const workflows = mine(sessions(12, work)).filter(({ commands }) => commands.length > 0);
  expect(workflows.map(({ description }) => description)).toEqual([
    expect.stringMatching(/^Check a change .* Use after changing \.py files\.$/),
  ]);
});

test("the subject of an edit is no request for the steps that follow that edit", () => {
  const work = (day) =>
    day % 3
      ? [`> Rework the ${NAMES[day % 10]} page`, `edit web/${day}.ts`]
      : [`> ${NAMES[day % 10]}: confidence intervals`, "edit report.qmd", "make report", "./tools/scan-cells.sh"];
  const workflows = mine(sessions(12, work)).filter(({ commands }) => commands.length > 0);
  expect(workflows.map(({ section }) => section("When to use"))).toEqual(["Use after changing `report.qmd`."]);
});
