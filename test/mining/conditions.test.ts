import { describe, expect, test } from "vitest";
import { mine, NAMES, sessions } from "./ledger.ts";

const name = (day) => NAMES[day % 10];
const ROUTINE = ["acmectl cache clear", "acmectl index rebuild"];
const around = (step) => [ROUTINE[0], step, ROUTINE[1]];
const pullRequest = (day) => [
  "> create a PR",
  `git commit -am "Fix ${day}"`,
  `git push -u origin fix/${name(day)}`,
  `gh pr create --base main --title "Fix ${day}" --body "<text>"`,
];

describe("a step of some runs", () => {
  test("follows the files whose change calls for it", () => {
    const [draft] = mine(
      sessions(10, (day) => [
        day % 2 ? `edit api/${name(day)}.go` : `edit web/${name(day)}.go`,
        ...around(day % 2 && "acmectl schema sync"),
      ]),
    );
    expect(draft.section("Procedure")).toContain("Sync the schema, if files under `api/` changed (5 of 10 runs)");
    expect(draft.section("Open questions")).toBe("");
  });

  test("is left out when nothing explains it, and no file is blamed by chance", () => {
    const [draft] = mine(
      sessions(6, (day) => [`edit ${day % 2 ? "api" : "web"}/a.go`, ...around(day % 2 && "acmectl schema sync")]),
    );
    expect(draft.commands).toEqual(ROUTINE);
  });

  test("is the rule once the project has taken it up, and is gone once it has been dropped", () => {
    const [adopted, dropped] = [(day) => day >= 7, (day) => day < 7].map(
      (takes) => mine(sessions(14, (day) => around(takes(day) && "acmectl schema sync")))[0],
    );
    expect(adopted.section("Procedure")).toContain("as each of the last 7 runs did (7 of 14 runs)");
    expect(dropped.commands).toEqual(ROUTINE);
  });
});

describe("a pull request", () => {
  test("with nothing of the project's own is not ready", () => {
    const [draft] = mine(sessions(20, pullRequest));
    expect(draft.name).toBe("shop-open-pull-request");
    expect(draft.confidence).toBeLessThan(80);
  });

  test("has the checks and the changeset that were done earlier in the task", () => {
    const talk = ["> explain it", "> and the other one?", "> rename it", "edit src/a.ts"];
    const work = (day) => [day % 2 === 0 && "pnpm verify", day % 5 < 2 && `write .changeset/${name(day)}.md`, ...talk];
    const draft = mine(sessions(20, (day) => [...work(day), ...pullRequest(day)])).find(({ name }) =>
      /pull/.test(name),
    );
    expect(draft.commands.slice(0, 2).sort()).toEqual([".changeset/<name>.md", "pnpm verify"]);
    expect(draft.confidence).toBeGreaterThanOrEqual(80);
  });
});

test("a fuller round of checks is not lost in the everyday one", () => {
  const round = ["mix format", "mix credo --strict", "mix dialyzer", "mix test"];
  const drafts = mine(
    sessions(24, (day) => [`edit lib/${name(day)}.ex`, ...(day % 3 ? ["mix format", "mix test"] : round)]),
  );
  expect(drafts.map(({ commands }) => commands)).toContainEqual(round);
});

test("a workflow that takes ids from nowhere is not ready", () => {
  const [draft] = mine(
    sessions(8, (day) => ["> refresh the cache", `./bin/clear-cache ${100 + day}`, `./bin/warm-cache ${200 + day}`]),
  );
  expect(draft.evidenceText).toContain("since it does not say what goes into a blank.");
  expect(draft.confidence).toBeLessThan(80);
});

test("a login on another machine is a placeholder, and work there is not ready", () => {
  const restart = (login) => `ssh ${login} "systemctl restart shop"`;
  const [draft] = mine(sessions(8, () => [ROUTINE[0], restart("<redacted:email>")]));
  expect(draft.commands).toEqual([ROUTINE[0], restart("<host>")]);
  expect(draft.confidence).toBeLessThan(80);
});
