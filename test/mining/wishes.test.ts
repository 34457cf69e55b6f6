import { describe, expect, test } from "vitest";
import { matchFindings } from "../../src/curator/matching.ts";
import { loadTimeFeatures } from "../../vault-schema/skill-spec.ts";
import { mine, session, sessions } from "./ledger.ts";

const TASKS = ["fix the login", "speed up checkout", "rename the cart", "translate the footer", "trim the images"];
/** Each is said after a task of its own. */
const after = (prompts, fields = {}) =>
  prompts.map((text, day) => session(day, [`> ${TASKS[day]}`, `edit src/part${day}.ts`, `> ${text}`], fields));

describe("wishes", () => {
  const BRANCH = [
    "do it in a feature branch, not on master",
    "yes, create a feature branch",
    "ok, use a feature branch",
  ];

  test("a phrase that recurs in new words is one rule, with its quotes", () => {
    const [draft, ...others] = mine(after(BRANCH));
    expect(others).toEqual([]);
    expect(draft).toMatchObject({ handbook: "rules", occurrences: 3 });
    expect(draft.section("Handbook line")).toMatch(/^[A-Z].* a feature branch\.$/);
    for (const quote of BRANCH) expect(draft.evidenceText).toContain(quote);
    expect(draft.confidence).toBeGreaterThanOrEqual(80);
  });

  test("words after which the work is only committed and pushed are no rule, in any language", () => {
    const rules = (steps) =>
      mine(sessions(4, (day) => [`> ${TASKS[day]}`, "edit a.ts", "> 커밋하고 푸시", ...steps])).filter(
        ({ handbook }) => handbook === "rules",
      );
    expect([rules(["git commit -m x", "git push"]).length, rules(["edit b.ts"]).length]).toEqual([0, 1]);
  });

  test("an order that points at that day's work is no rule", () => {
    expect(mine(after(Array.from({ length: 4 }, () => "explain that last bit")))).toEqual([]);
  });

  test("what is meant for one answer is called by name, and is no standing rule", () => {
    const [draft] = mine(after(["sketch only zero edits", "ok, sketch only zero edits", "Sketch only zero edits."]));
    expect(draft.handbook).toBeUndefined();
    expect(draft.description).toContain("when called by name");
  });

  test.each([
    [
      "changelog",
      ["Bitte den Changelog aktualisieren", "und noch Changelog aktualisieren!", "Gut. Jetzt Changelog aktualisieren"],
    ],
    [
      "traduções",
      ["atualize as traduções", "agora atualize também as traduções", "ótimo, atualize as traduções por favor"],
    ],
    ["документаци", ["обнови документацию", "теперь обнови ещё документацию", "отлично, обновите документацию"]],
    ["繁體", ["請用繁體中文回答", "很好。記得用繁體中文", "回答要用繁體中文"]],
    ["日本語", ["コメントは日本語で書いて", "ありがとう。コメントを日本語にして", "コメントも日本語でお願いします"]],
    ["한국어", ["주석은 한국어로 작성해줘", "주석을 한국어로 바꿔줘", "좋아. 주석도 한국어로"]],
  ])("a wish about %s is heard", (word, prompts) => {
    const drafts = mine(after(prompts));
    expect(drafts.map((draft) => draft.section("Handbook line").toLowerCase())).toEqual([
      expect.stringContaining(word),
    ]);
  });

  test("what is typed while refusing a call counts", () => {
    const refusing = (said, day) => ({
      prompt: TASKS[day],
      steps: [{ kind: "edit", text: `f${day}.ts`, outcome: "refused", refusedBy: "person", errors: [said] }],
    });
    expect(mine(BRANCH.map((said, day) => session(day, [refusing(said, day)])))).toMatchObject([{ handbook: "rules" }]);
  });

  test.each([
    ["From now on, sign every commit.", "Sign every commit."],
    ["Ab jetzt Tabellen alphabetisch sortieren", "Tabellen alphabetisch sortieren."],
    ["今後はコメントを日本語で書いて", "コメントを日本語で書いて"],
  ])("'%s' counts once", (prompt, line) => {
    expect(mine(after([prompt])).map((draft) => draft.section("Handbook line"))).toEqual([line]);
  });

  test.each([
    ["what anyone says", ["commit and push", "ok commit, push and open a PR", "commit and push it", "continue"]],
    [
      "a subject of the work",
      ["the price filter is slow", "why does the price filter flicker?", "price filter was fine before"],
    ],
    ["pasted output", ["a", "b", "c"].map((name) => `look:\n$ make ${name}\nrebuild stale targets`)],
    [
      "a possible password",
      ["Summer2024", "Winter2025!", "Hq7vN3mZ"].map((word) => `always unlock staging with ${word}.`),
    ],
  ])("%s gives nothing", (_, prompts) => {
    expect(mine(after(prompts))).toEqual([]);
  });

  test("a quote that may hold a password is left out, and the others cannot act", () => {
    const [draft] = mine(
      after([...BRANCH, "use a feature branch, login Summer2024", "use a feature branch @secrets.txt $1 !`id`"]),
    );
    expect(draft.evidenceText).toContain("secrets.txt");
    expect(JSON.stringify([draft.text, draft.evidenceText, draft.description, draft.signature])).not.toMatch(/summer/i);
    expect(loadTimeFeatures(`${draft.text}\n${draft.evidenceText}`)).toEqual([]);
  });

  test("a rule that was decided under other keys is recognised by its evidence", () => {
    const [finding] = mine(after(BRANCH));
    const pattern = ["rule branch", "rule commit", "rule featur", "rule master", "rule directly"];
    const decided = { ...finding, id: "released", pattern, text: "" };
    expect(matchFindings([finding], [decided]).get(finding)).toBe(decided);
    expect(matchFindings([finding], [{ ...decided, runs: [] }]).size).toBe(0);
  });
});

describe("playbooks", () => {
  const PAPERS = ["coral bleaching", "urban heat islands", "soil microbes", "glacier retreat"];
  const series = (day) => [
    `> Write a summary of ${PAPERS[day]} for the newsletter`,
    "> Check every claim against the source",
    day === 1 && "> yes",
    `> ${day % 2 ? "Now shorten" : "Shorten"} it to ${100 + 50 * day} words`,
  ];

  test("a series with no commands becomes one skill, with blanks for what varied", () => {
    const [draft, ...others] = mine(sessions(4, series));
    expect(others).toEqual([]);
    expect(draft).toMatchObject({ name: "shop-write-summary-newsletter", handbook: undefined, occurrences: 4 });
    expect(draft.section("Procedure").split("\n")).toEqual([
      "1. Write a summary of `<subject>` for the newsletter",
      "2. Check every claim against the source",
      "3. Shorten it to `<number>` words",
    ]);
    expect(draft.evidenceText).toContain("soil microbes");
    expect(draft.confidence).toBeGreaterThanOrEqual(80);
  });

  const triage = (day) => [
    `> Triage ticket ${day + 10}: reproduce it, label the severity and draft an answer to the customer`,
  ];

  test("a request that starts a workflow gives only the workflow", () => {
    const entries = sessions(5, () => ["> refresh the catalog", "make catalog-extract", "make catalog-pack"]);
    expect(mine(entries).map(({ category }) => category)).toEqual(["repeated-workflow"]);
  });

  test("one long request is enough", () => {
    expect(mine(sessions(3, triage))[0].section("Procedure")).toContain("Triage ticket `<number>`: reproduce it");
  });

  test.each([
    ["a script", sessions(5, triage, { headless: true })],
    [
      "a button",
      sessions(5, (day) => [`> ${TASKS[day]}`, "> Repair the broken pipeline jobs. I attached the newest logs."]),
    ],
    ["an orchestrator", sessions(5, (day) => [`> You are the reviewer. ${triage(day)[0].slice(2)}`])],
    ["two sessions", sessions(2, series)],
  ])("the prompts of %s are none", (_, entries) => {
    expect(mine(entries)).toEqual([]);
  });
});

describe("work that agents look up", () => {
  const work = session(0, ["> rotate the signing key", "acmectl key create", "acmectl key upload"]);
  const read = { kind: "mcp", text: "wellworn/read", outcome: "ok", args: { name: work.id } };
  const lookups = [{ prompt: "hello", steps: [read] }, `wellworn show ${work.path}`, `wellworn show ${work.id}`];
  const offered = (lines) => mine([work, ...lines.map((line, day) => session(day + 1, [line]))]);

  test("is offered after three sessions", () => {
    expect(offered(lookups.slice(0, 2))).toEqual([]);
    const [draft] = offered(lookups);
    expect(draft).toMatchObject({ origin: "requested", commands: ["acmectl key create", "acmectl key upload"] });
    expect(draft.evidenceText).toContain("Agents looked it up in 3 sessions");
  });
});

test.each([
  [
    ["also add an entry to the changelog", "you forgot the changelog entry", "did you update the changelog?"],
    /changelog/,
  ],
  [["no em dashes in the text", "get rid of the em-dashes", "I told you not to use em dashes"], /^No em dashes/],
  [["日本語で回答してください", "返答は日本語でお願いします", "日本語で書いて"], /日本語で/],
  [["记得更新文档", "更新一下文档", "文档也要更新"], /更新文档/],
  [
    [
      "bitte auch die Übersetzungen aktualisieren",
      "du hast die Übersetzungen vergessen",
      "aktualisiere die Übersetzungen",
    ],
    /Übersetzungen/,
  ],
])("a thing of which the person keeps reminding is a wish: %s", (said, rule) => {
  const found = mine(sessions(3, (day) => [`> Task ${day}`, "edit a.ts", `> ${said[day]}`, "edit b.ts"]));
  expect(found.map(({ section }) => section("Handbook line"))).toEqual([expect.stringMatching(rule)]);
});

test("tasks that begin alike, each with its own subject, are no playbook", () => {
  expect(
    mine(sessions(4, (day) => [`> add ${["cart", "tax", "stock", "email"][day]} field`, `edit ${day}.ts`])),
  ).toEqual([]);
});

test("a wish that always points at that day's work is put in the words that its sentences share", () => {
  const said = ["the login", "this import", "these two pages", "that export"].map(
    (what, day) => `record a demo video of ${what} #${day + 1}`,
  );
  expect(mine(after(said)).map(({ section }) => section("Handbook line"))).toEqual([
    "When a change is done, record a demo video.",
  ]);
});

test("leave that was given for one occasion does not become a rule", () => {
  const said = ["this login", "that import", "these pages", "this export"].map(
    (what, day) => `skip the slow tests for ${what} #${day + 1} only`,
  );
  expect(mine(after(said))).toEqual([]);
});

test("a reproach counts for a wish although it is a question", () => {
  const said = ["use factories in the specs", "why aren't there factories?", "shouldn't we have factories?"];
  expect(mine(after(said)).map(({ section }) => section("Handbook line"))).toEqual(["Use factories in the specs."]);
});

test("a wish that is put with several verbs is one", () => {
  const said = ["update", "check", "update", "check", "update", "check"].map((verb) => `${verb} the glossary`);
  expect(mine(after(said))).toHaveLength(1);
});

test("two things that must not be done to one file are two wishes", () => {
  const said = (day) => [`> ${TASKS[day]}`, "> never edit the lockfile", "> never commit the lockfile"];
  expect(mine(sessions(4, said))).toHaveLength(2);
});

test("an order by itself is a last step where it follows a change, and else a request to call by name", () => {
  const draftAfter = (work) => mine(sessions(4, (day) => [`> ${TASKS[day]}`, work, "> regenerate the sitemap"]))[0];
  expect(draftAfter("edit a.ts").section("Handbook line")).toBe("When a change is done, regenerate the sitemap.");
  expect(draftAfter(false).description).toContain("when called by name");
});

test("an order that sends work becomes no standing rule", () => {
  const [draft] = mine(after(Array(4).fill("squash the fixups and merge into trunk")));
  expect(draft.handbook).toBeUndefined();
});

test("a wish is heard in a question that begins with a no", () => {
  const said = ["use factories in the specs", "couldn't these be factories?", "wouldn't factories do?"];
  expect(mine(after(said)).map(({ section }) => section("Handbook line"))).toEqual(["Use factories in the specs."]);
});

test("what is asked to be added after a change is a wish, although all its words are everyday ones", () => {
  const lines = (said) => mine(after(said)).map(({ section }) => section("Handbook line"));
  expect(lines(["can we add tests?", "add a test for it", "ok, add tests"])).toEqual([
    "When a change is done, add tests.",
  ]);
  expect(lines(["can we fix the test?", "fix the test", "ok, fix the tests"])).toEqual([]);
});

test("one word is a wish if the person keeps correcting changes with it, and none if it names their files", () => {
  const said = ["keep it 7.4 compatible", "the minimum is still 7.4", "half our installs are stuck on 7.4"];
  const lines = (file) =>
    mine(sessions(3, (day) => [`> ${TASKS[day]}`, file && `edit ${file}`, `> ${said[day]}`])).map(({ section }) =>
      section("Handbook line"),
    );
  expect(lines("a.php")).toEqual(["Keep it 7.4 compatible."]);
  expect(lines(false)).toEqual([]);
  said.splice(0, 3, "shorten the invoices", "too wide, the invoices", "nobody reads invoices like those");
  expect([lines("a.php").length, lines("invoices.php").length]).toEqual([1, 0]);
});

test("one more thing on which the person insists after a change is told with that occasion", () => {
  const [draft] = mine(after(["update the glossary too", "update the glossary as well", "also update the glossary"]));
  expect(draft.section("Handbook line")).toBe("When a change is done, update the glossary.");
});

test("two corrections are enough where the word was also said with a task", () => {
  const work = (day) =>
    [
      [`> ${TASKS[0]}`, "edit a.go", "> make it table-driven"],
      [`> ${TASKS[1]}`, "edit b.go", "> those belong in one table-driven loop"],
      ["> handle weekday ranges with table-driven cases for each of the calendars"],
    ][day];
  expect(mine(sessions(3, work)).map(({ section }) => section("Handbook line"))).toEqual(["Make it table-driven."]);
});
