import { describe, expect, test } from "vitest";
import { mine, session, sessions } from "./ledger.ts";

const said = (prompts, fields) => prompts.map((prompt, day) => session(day, [`> ${prompt}`], fields));

describe("corrections", () => {
  const PNPM = [
    "No, use pnpm, not npm",
    "please use `pnpm` instead of `npm`.",
    "Don't use npm here, use pnpm",
    "we use pnpm not npm!",
  ];

  test("one correction in different words is one draft", () => {
    const [draft, ...others] = mine(said(PNPM));
    expect(others).toEqual([]);
    expect(draft).toMatchObject({ name: "shop-use-pnpm-not-npm", category: "domain-pattern", occurrences: 4 });
    expect(draft.confidence).toBeGreaterThanOrEqual(80);
  });

  test("a rule is found among other sentences", () => {
    const [draft] = mine(
      said([
        "Never edit the generated files.",
        "That broke. Never edit generated files",
        "stop, never edit generated files by hand",
      ]),
    );
    expect(draft.section("Procedure")).toMatch(/^Never edit (the )?generated files\.$/);
  });

  test("what keeps being forgotten is a rule", () => {
    const [draft] = mine(
      said([
        "you forgot to update the changelog again",
        "You forgot the changelog.",
        "you didn't update the changelog",
      ]),
    );
    expect(draft.section("Handbook line")).toBe("Always update the changelog.");
  });

  test("a correction that was also made the other way is not ready", () => {
    expect(mine(said([...PNPM, "use npm, not pnpm"]))[0].confidence).toBeLessThan(80);
  });

  test.each([
    ["said twice", said(PNPM.slice(0, 2))],
    ["told to a subagent", said(PNPM, { subagent: "a1" })],
    ["for the moment only", said(Array(4).fill("don't push the branch yet"))],
    ["pasted", said(Array(4).fill("What is this?\n```\nNever edit generated files.\n```"))],
  ])("what was %s is no rule", (_, entries) => {
    expect(mine(entries)).toEqual([]);
  });
});

describe("questions", () => {
  const ASKED = [
    "Which port does the staging database use?",
    "what port does the staging database use",
    "Which port does our staging database use?",
  ];
  const ANSWER = "The staging database listens on port 6432, behind the connection pooler.";

  test("a question asked three times with one answer gives a draft for review", () => {
    const [draft] = mine(said(ASKED, { answer: ANSWER }));
    expect(draft.section("Procedure")).toBe(ANSWER);
    expect(draft.confidence).toBeLessThan(80);
  });

  test("a question that is answered by running the checks gives none", () => {
    const asked = sessions(4, () => ["> Is the whole suite green?", "make test"], {
      answer: "All the unit tests pass.",
    });
    expect(mine(asked)).toEqual([]);
  });

  test("answers that disagree give none", () => {
    const answers = [ANSWER, "It moved to a socket file last week.", "Ask the platform team."];
    expect(mine(ASKED.map((prompt, day) => session(day, [`> ${prompt}`], { answer: answers[day] })))).toEqual([]);
  });
});

describe("requests", () => {
  const asking = (request) => ({ prompt: request, request });

  test("a fact to remember is a draft at once", () => {
    const [draft] = mine([session(0, [asking("Remember this: invoices are stored in cents, never floats")])]);
    expect(draft).toMatchObject({ origin: "requested", name: "shop-invoices-stored-cents-never-floats" });
    expect(draft.section("Procedure")).toBe("Invoices are stored in cents, never floats");
  });

  test("'make this a skill' takes the steps that just passed", () => {
    const work = ["acmectl cache clear --all => denied", "acmectl cache clear", "git status", "acmectl index rebuild"];
    const [draft] = mine([session(0, [...work, asking("great, make this a skill")])]);
    expect(draft).toMatchObject({
      name: "shop-clear-cache",
      commands: ["acmectl cache clear", "acmectl index rebuild"],
    });
  });

  test("a request for a skill that the agent then wrote gives no draft", () => {
    const asked = ["acmectl index rebuild", asking("great, make this a skill")];
    expect(mine([session(0, [...asked, "write .claude/skills/reindex/SKILL.md"])])).toEqual([]);
  });

  test.each([
    ["ok you wrote docs/key-rotation.md, now make it a skill", "shop-key-rotation"],
    [
      "remember that the replica lags by a minute, so reports must read from the primary database",
      "shop-replica-lags-by-minute",
    ],
    ["make a skill for rotating keys", "shop-rotating-keys"],
  ])("'%s' is named for its subject", (request, name) => {
    expect(mine([session(0, ["rm notes.txt", asking(request)])])).toMatchObject([{ name, commands: [] }]);
  });

  test("a skill candidate is a draft, and an insight is none", () => {
    const highlights = [
      { kind: "insight", text: "Caches are hard" },
      { kind: "skill-candidate", text: "Rotate the signing key\nGenerate it, then upload it." },
    ];
    expect(mine([session(0, ["> hello"], { highlights })])).toMatchObject([
      { origin: "requested", name: "shop-rotate-signing-key" },
    ]);
  });

  test("requests pass the cap on drafts, and what is already known", () => {
    const fact = (day) => `service${day} listens on its own port`;
    const entries = sessions(15, (day) => [asking(`remember that ${fact(day)}`)]);
    expect(mine(entries, [{ source: "AGENTS.md", text: fact(1) }])).toHaveLength(15);
  });

  test("the words count for nothing in tool output", () => {
    expect(mine([session(0, ["make all => remember this: make this a skill ★ Skill candidate: x"])])).toEqual([]);
  });
});
