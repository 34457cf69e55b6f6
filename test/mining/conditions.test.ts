import { describe, expect, test } from "vitest";
import { mine, sessions } from "./ledger.ts";

const NAMES = ["cart", "tax", "stock", "email", "price", "basket", "wallet", "parcel", "refund", "coupon"];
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

  test("follows the environment", () => {
    const deploy = (day) => [
      "make assets",
      day % 2 && "./scripts/backup-db.sh",
      `./scripts/deploy.sh ${day % 2 ? "production" : "staging"}`,
    ];
    expect(mine(sessions(6, deploy))[0].section("Procedure")).toContain("if `<environment>` is `production` (3 of 6");
  });

  test("is asked about when nothing explains it, and no file is blamed by chance", () => {
    const [draft] = mine(
      sessions(6, (day) => [`edit ${day % 2 ? "api" : "web"}/a.go`, ...around(day % 2 && "acmectl schema sync")]),
    );
    expect(draft.section("Procedure")).toContain("Sync the schema (3 of 6 runs)");
    expect(draft.section("Open questions")).toMatch(/^- When is step 2 needed\? Guess: /);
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
    const work = (day) => [
      day % 4 === 0 && "pnpm verify",
      day % 5 === 1 && `write .changeset/${name(day)}.md`,
      ...talk,
    ];
    const draft = mine(sessions(20, (day) => [...work(day), ...pullRequest(day)])).find(({ name }) =>
      /pull/.test(name),
    );
    expect(draft.commands.slice(0, 2).sort()).toEqual([".changeset/<name>.md", "pnpm verify"]);
    expect(draft.confidence).toBeGreaterThanOrEqual(80);
  });
});

test("a tag is pushed, in however many ways the runs did it", () => {
  const ways = (tag) => [["git push", "git push --tags"], ["git push", `git push origin ${tag}`], ["git push"]];
  const release = (day) => ["uv lock", `git tag v1.${day}.0`, ...ways(`v1.${day}.0`)[day % 3], "uv publish"];
  const [draft] = mine(sessions(6, release));
  expect(draft.section("Procedure")).toMatch(/`git tag v<version>`\n.*`git push`\n\d\. Push the tag/);
});

test("a fuller round of checks is not lost in the everyday one", () => {
  const round = ["mix format", "mix credo --strict", "mix dialyzer", "mix test"];
  const drafts = mine(
    sessions(24, (day) => [`edit lib/${name(day)}.ex`, ...(day % 3 ? ["mix format", "mix test"] : round)]),
  );
  expect(drafts.map(({ commands }) => commands)).toContainEqual(round);
});

test("a trigger quotes no word that was one day's argument", () => {
  const tenant = (day) => (day < 3 ? "cart" : name(day));
  const work = (day) => [
    `> rebuild the ${tenant(day)} index`,
    `acmectl cache clear ${tenant(day)}`,
    `acmectl index rebuild ${tenant(day)}`,
  ];
  expect(mine(sessions(6, work))[0].description).not.toContain("cart");
});

test("a workflow that takes several ids from nowhere asks about them, and is not ready", () => {
  const [draft] = mine(
    sessions(8, (day) => [`acmectl cache clear ${100 + day}`, `acmectl index rebuild ${200 + day}`]),
  );
  expect(draft.section("Open questions")).toContain("Where do `<id>` and `<second-id>` come from?");
  expect(draft.confidence).toBeLessThan(80);
});

test("a login on another machine is a placeholder, and work there is not ready", () => {
  const restart = (login) => `ssh ${login} "systemctl restart shop"`;
  const [draft] = mine(sessions(8, () => [ROUTINE[0], restart("<redacted:email>")]));
  expect(draft.commands).toEqual([ROUTINE[0], restart("<host>")]);
  expect(draft.confidence).toBeLessThan(80);
});
