import widthOf from "fast-string-width";
import { describe, expect, test } from "vitest";
import { textOf } from "../../src/cli/terminal.ts";
import { costsLines } from "../../src/cli/views/costs.ts";
import { failureOf, findRecurrences } from "../../src/looking/costs/failures.ts";
import { setbacksIn } from "../../src/looking/costs/setbacks.ts";
import { weeksOf } from "../../src/looking/costs/weeks.ts";
import { ledgerSteps } from "../../vault-schema/episode.ts";
import { session, sessions } from "../mining/ledger.ts";
import { machine } from "../support/machine.ts";
import { onTerminal } from "../support/terminal.ts";
import { saveSessions } from "../support/transcript.ts";

const NO_DOCKER = "docker compose up => command not found: docker";
const LOCKED = "git commit -m x => fatal: Unable to create '.git/index.lock': File exists.";

/** `costs` are those of each entry's failed steps, in their order, as [calls, seconds]. */
function failuresIn(entries, ...costs) {
  for (const entry of entries) {
    const failed = ledgerSteps(entry).filter(({ outcome }) => outcome === "failed");
    for (const [index, [calls, seconds]] of costs.entries()) failed[index].cost = { calls, seconds };
  }
  return findRecurrences(setbacksIn(entries).setbacks, []).map(failureOf);
}

describe("failures that keep coming back", () => {
  test("one with no known cure counts from its second session, a call each time", () => {
    const entries = sessions(2, () => [NO_DOCKER]);
    expect(failuresIn([session(0, [NO_DOCKER, NO_DOCKER])])).toEqual([]);
    expect(failuresIn(entries)).toMatchObject([
      { sessions: 2, calls: 2, seconds: 0, entries: [entries[1].path, entries[0].path], answer: { state: "none" } },
    ]);
  });

  test.each([
    ["a red test", ["go test ./... => --- FAIL: TestCart adds up prices", "go test ./..."]],
    ["a compile error", ["cargo build => error[E0308]: mismatched types"]],
    ["a linter's finding", ["cargo clippy => error: this expression creates a needless reference"]],
    ["an exception that an edit mends", ["pytest => E NameError: name 'tax' is not defined", "edit cart.py", "pytest"]],
    ["a conflict", ["git rebase main => CONFLICT (content): Merge conflict in src/cart.ts"]],
    ["checks that are not through", ["gh pr checks => unit tests pending 0 still running"]],
  ])("%s is the course of work", (_, lines) => expect(failuresIn(sessions(4, () => lines))).toEqual([]));

  test("an error in wide letters leaves its figures in their columns", () => {
    const [failure] = failuresIn(sessions(2, () => [NO_DOCKER]));
    const failures = [{ ...failure, error: "找不到指定的文件".repeat(8) }];
    const costs = { sessions: 2, projects: ["shop"], from: 0, to: 0, failures, sayings: [], routines: [] };
    const lines = costsLines(costs, { columns: 80, all: false }).map((line) => line.map(textOf).join(""));
    expect(Math.max(...lines.map((line) => widthOf(line)))).toBe(80);
  });

  test("exceptions that name different things are different failures", () => {
    const lacks = (name) => [`python tool.py => ModuleNotFoundError: No module named '${name}'`];
    const found = failuresIn(sessions(4, (day) => lacks(["yaml", "toml", "yaml", "rich"][day])));
    expect(found).toMatchObject([{ sessions: 2, error: expect.stringContaining("'yaml'") }]);
  });

  test("a failure on the way to another's cure costs nothing more, and one after it does", () => {
    const cures = ["git commit -m x", "docker compose up"];
    const within = sessions(2, () => [NO_DOCKER, LOCKED, ...cures]);
    const after = sessions(2, () => [NO_DOCKER, cures[1], LOCKED, cures[0]]);
    const tolls = (entries) => failuresIn(entries, [5, 60], [1, 10]).map(({ calls, seconds }) => [calls, seconds]);
    expect(String(tolls(within))).toBe("10,120,0,0");
    expect(String(tolls(after))).toBe("10,120,2,20");
  });

  test("once a retry gets as far as a red test, the rest is not the failure's cost", () => {
    const lines = ["npm test => sh: vitest: not found", "npm ci", "npm test => FAIL cart.test.ts", "npm test"];
    expect(
      failuresIn(
        sessions(2, () => lines),
        [30, 900],
      ),
    ).toMatchObject([{ calls: 4, seconds: 0 }]);
  });

  test("a week counts the failures that an earlier session had met, and an idle week has no rate", () => {
    const month = setbacksIn([session(2, [NO_DOCKER]), session(3, [NO_DOCKER]), session(17, ["make all"])]);
    expect(weeksOf(month.sessions, findRecurrences(month.setbacks, []))).toMatchObject([
      { start: "2026-11-02", sessions: 2, repeats: 1, perSession: 0.5 },
      { start: "2026-11-09", sessions: 0, perSession: null },
      { start: "2026-11-16", sessions: 1, perSession: 0 },
    ]);
  });
});

function withHistory() {
  const m = machine();
  saveSessions(m.home, 5, (one, day) => {
    one.prompt(`Fix bug ${day} in the cart`).edit(`src/cart-${day}.ts`);
    one.fail("pytest -q", "bash: pytest: command not found", 127).run("uv run pytest -q").reply("Fixed.");
    one.fail("docker ps", "bash: docker: command not found", 127).reply("There is no Docker.");
    one.prompt("no, use pnpm instead of npm").run("pnpm install").reply("Done.");
    one.prompt("create a PR").run("pnpm run verify:all").run(`git push -u origin fix/${day}`);
    one.run(`gh pr create --base develop --title "Fix bug ${day}"`).reply("The pull request is open.");
  });
  return m;
}

test("the first scan and the report open with the costs, whose rows follow what is done about them", () => {
  const m = withHistory();
  const first = m.run("scan");
  expect(first).toMatch(
    /^What keeps costing you\n5 sessions in shop.*command not found +5 +5 .*having to say.*Fix bug.*Routines.*pull request/s,
  );
  expect(first + m.run("scan") + m.run("curate")).not.toMatch(/is under 80/);
  expect(m.run("scan")).not.toContain("What keeps costing you");

  const { costs } = m.json("report");
  const [{ answer, entries }, uncured] = costs.failures;
  expect(uncured.answer.state).toBe("none");
  expect([answer.state, entries.length, entries.every(m.has)]).toEqual(["live", 5, true]);
  expect(costs.wentLive).toContainEqual(expect.objectContaining({ ...answer.note, kind: "line" }));
  const narrow = costsLines(costs, { columns: 60, all: true }).map((line) => line.map(textOf).join(""));
  expect(narrow.filter((line) => line.length > 60)).toEqual([]);
  expect(m.run("report")).toMatch(
    /^What keeps costing you.*\nCurator +\d decisions, of which you overruled 0\n.* [1-9] lines? added.*\nshop-handbook .*none yet\n/s,
  );

  m.run("dismiss", answer.note.name, ...costs.sayings.map((saying) => saying.answer.note.name));
  m.run("new", "When `docker ps` fails with `docker: command not found`, run `podman ps`");
  const later = m.json("report");
  expect(later.costs).toMatchObject({
    failures: [{ answer: { state: "dismissed" } }, { answer: { state: "waiting" } }],
    sayings: [],
  });
  expect(later.agreement.overruled).toBeGreaterThan(0);
});

// util-linux's `script` provides the terminal.
describe.runIf(process.platform === "linux")("wellworn alone, on a terminal with no vault", () => {
  test("changes nothing without a yes, then scans, shows a handbook and connects, and from then on is the status", async () => {
    const m = withHistory();
    await onTerminal(m, "", [["[n]o", "n"]]);
    expect([m.has("."), m.has("../.claude/settings.json")]).toEqual([false, false]);
    const screen = await onTerminal(m, "", [
      ["[n]o", "\r"],
      ["[Y/n]", "\r"],
      ["[y/N]", "y"],
    ]);
    expect(screen).toMatch(
      /What keeps costing you.*Changed +only the vault.*# Working in shop.*settings\.json.*written/s,
    );
    expect(m.read("../.claude/settings.json")).toContain("SessionStart");
    expect(await onTerminal(m, "", [])).toMatch(/^Vault +~\/\.wellworn/);
  });

  test("on a small screen waits under the costs, names all that it will change, and agrees with later screens", async () => {
    const m = withHistory();
    const turns = [
      ["[n]o", "\r"],
      ["Press Enter", "\r"],
      ["[Y/n]", "\r"],
      ["[y/N]", "y"],
    ];
    const screen = await onTerminal(m, "", turns, { columns: 80, rows: 24 });
    expect(screen).toMatch(/What keeps costing you.*Press Enter.*Changed +only the vault/s);
    expect(screen).toMatch(
      /~\/\.claude\/skills and\s+~\/\.agents\/skills\s+Files +~\/\.claude\/settings\.json, \S+\s+Go ahead/,
    );
    expect(screen).toMatch(/3 skills linked: learn, /);
    const [, live] = /Live +(\d+) skill/.exec(m.run("report"));
    expect(m.run("status")).toContain(`Skills   ${live}, and 1 handbook`);
    expect(m.run("status")).not.toContain("Connect your agents");
    expect(m.run("handbook")).toMatch(/\d+ lines? +.* handbook shop/);
    expect(m.run("handbook", "Shop")).toContain("# Working in shop");
    m.run("uninstall");
    expect(m.run("status")).toContain("Connect your agents");
  });

  test("leaves out the projects that are marked before it reads any", async () => {
    const m = withHistory();
    await onTerminal(m, "", [
      ["[n]o", "l"],
      ["Space marks", " \r"],
      ["[Y/n]", "n"],
    ]);
    expect([m.list("ledger"), m.has("../.claude/settings.json")]).toEqual([[], false]);
  });
});
