import { expect, test } from "vitest";
import { readProject } from "../../src/mining/project.ts";
import { asksFor } from "../../src/mining/workflows/asked.ts";
import { procedureOf } from "../../src/mining/workflows/procedure.ts";
import { mine, mineAll, session, sessions } from "./ledger.ts";

const NAMES = ["cart", "tax", "stock", "email", "price", "basket", "wallet", "parcel", "refund", "coupon"];
const commandsOf = (entries) => mine(entries).flatMap(({ commands }) => (commands.length > 0 ? [commands] : []));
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

test("the words that open a long task are no request for the steps with which it ends", () => {
  const work = (day) => [
    day % 4 ? `> Rework the ${NAMES[day % 10]} page` : `> continue the roadmap, part ${day}`,
    ...Array.from({ length: 6 }, (_, file) => `edit src/${day}/${file}.ts`),
    ...(day % 4 ? [] : ["./tools/pack.sh", "./tools/upload.sh"]),
  ];
  const drafts = mine(sessions(16, work)).filter(({ commands }) => commands.includes("./tools/upload.sh"));
  expect(drafts.map(({ description }) => description.includes("roadmap"))).toEqual([false]);
});

test("checks that follow no edit are for the commit that follows them", () => {
  const [draft] = mine(sessions(6, (day) => ["just lint", "just test", `> Wrap up ${NAMES[day]}`, "git commit -m x"]));
  expect(draft.section("When to use")).toMatch(/^Use before committing/);
});

test("steps that the project takes anyway are not the inside of a broad command that was mostly over them", () => {
  const [extract, merge] = ["make i18n-extract", "./tools/merge-catalogs.sh"];
  const together = sessions(5, () => ["> Refresh the translations", extract, merge], { under: "work" });
  const apart = [extract, merge].flatMap((step, which) =>
    [0, 1, 2].map((day) => session(10 + 3 * which + day, [step])),
  );
  expect([commandsOf(together), commandsOf([...together, ...apart])]).toEqual([[], [[extract, merge]]]);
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

test("source files of one name are copies only if each is for a language", () => {
  const drafts = (folders) =>
    commandsOf(sessions(4, () => folders.map((folder) => `edit src/${folder}/index.ts`))).length;
  expect([drafts(["cart", "stock"]), drafts(["de", "fr"])]).toEqual([0, 1]);
});

test("checks that few sessions took are not said to follow every change", () => {
  const work = (every) => (day) => [
    `edit src/${day}.py`,
    ...(day % every ? [] : ["just lint-schemas", "just unit-tests"]),
  ];
  const [usual, rare] = [2, 8].map((every) => mine(sessions(40, work(every))));
  expect([usual.map(({ confidence }) => confidence >= 80), rare]).toEqual([[true], []]);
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

test("an edit that cured an error in two sessions may be one lasting repair", () => {
  const work = () => ["make site => error: the theme plugin is not listed", "edit site.yml", "make site"];
  expect([2, 3].map((count) => mine(sessions(count, work)).length)).toEqual([0, 1]);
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

test("one command and the file whose change calls for it are no workflow", () => {
  const work = (day) =>
    day % 3
      ? [`edit src/${NAMES[day]}.ts`]
      : ["edit book.tex", "typeset-preview book.pdf ## Preview the typeset text", "edit book.tex"];
  expect(commandsOf(sessions(10, work))).toEqual([]);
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
