import * as fc from "fast-check";
import { expect, test } from "vitest";
import { describedDraft } from "../../src/authoring/described-draft.ts";
import { commandsIn } from "../../src/procedure/index.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import { loadTimeFeatures } from "../../vault-schema/skill-spec.ts";

const WHOLE = "When I ask for notes, list the commits. Then group them. If that fails, stop.";

test.each([
  [WHOLE, []],
  ["List the commits. Then group them. If that fails, stop.", ["trigger"]],
  ["List the commits. Then group them. Stop on failure. Use it when asked for notes.", []],
  [`${WHOLE} Write them in our usual format.`, ["format"]],
  [`${WHOLE} Write them in our usual format: "area - change".`, []],
  [`${WHOLE} Follow the template in docs/notes.md`, []],
  [`${WHOLE} Then format the code.`, []],
  [`${WHOLE} Research each dependency.`, ["sources"]],
  [`${WHOLE} Research each dependency, in its official docs only.`, []],
  ["When I ask for notes, list the commits. Then group them.", ["failure"]],
  ["When I ask for notes, list the commits. If that fails, stop.", ["steps"]],
])("%j lacks %j", (text, kinds) => {
  expect(describedDraft(text).gaps.map(({ kind }) => kind)).toEqual(kinds);
});

test("dictation with no punctuation is sorted into a trigger, steps and a pitfall", () => {
  const { description, body } = describedDraft(
    "um so every time I say ship it first run the linter then uh commit and then open a pull request if the linter fails fix it first",
  );
  expect(description).toBe('Ship it. Use when told "ship it".');
  expect(body).toContain(
    "1. run the linter\n2. commit\n3. open a pull request\n\n## Pitfalls\n\n- if the linter fails fix it first",
  );
});

test("commands come through whole, in code or not", () => {
  const { body } = describedDraft(
    "Run `if a; then b. c; fi`, then git add . then npm i @scope/pkg\n- last:\n  ```sh\n  make a\n    make b\n  ```",
  );
  expect(body).toContain("1. Run `if a; then b. c; fi`\n2. git add .\n3. npm i '@scope/pkg'\n");
  expect(body).toContain("   ```sh\n   make a\n     make b\n   ```");
});

test("a text with sections of its own stays as it is", () => {
  const text =
    "# Rotate keys\n\n## When to use\nWhen a key leaks.\n\n## Steps\n1. Revoke [[it]]\n   - at once\n2. Issue one";
  expect(describedDraft(text)).toMatchObject({ name: "rotate-keys", body: expect.stringContaining(text) });
});

test("prose never acts on a host, and no word but a connecting one is lost", async () => {
  const parts = [
    "when",
    "then",
    "if",
    "fails",
    "first",
    "to",
    "a skill for",
    ",",
    ".",
    ":",
    "\n",
    "@x/y",
    "$1",
    "!`ls`",
  ];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts, "WORD"), { maxLength: 20, size: "max" }), (words) => {
      const numbered = words.map((word, index) => (word === "WORD" ? `w${index}x` : word));
      const { body, description } = describedDraft(numbered.join(" "));
      expect(loadTimeFeatures(`${description}\n${body}`)).toEqual([]);
      for (const word of numbered.filter((word) => /^w\d/.test(word))) expect(body.toLowerCase()).toContain(word);
    }),
    { numRuns: 500 },
  );
});

test.each([
  [
    "Never commit directly to master, always use a feature branch",
    "Never commit directly to master, always use a feature branch.",
  ],
  ["from now on, sign every commit", "Sign every commit."],
  ["Use `pnpm`, not `npm`.", "Use `pnpm`, not `npm`."],
])("%j is one rule, with no questions", (text, line) => {
  const { handbook, gaps, body } = describedDraft(text);
  expect([handbook, gaps]).toEqual(["rules", []]);
  expect(body.split("## Handbook line\n\n")[1]).toBe(`${line}\n`);
});

test("a prohibition is no step, and no English word is taken for a program", () => {
  const { body } = describedDraft(
    "When the schema changes, run make gen, but never edit the output. Then use a feature branch. Don't skip the review.",
  );
  expect(body).toContain(
    "1. run make gen\n2. use a feature branch\n\n## Pitfalls\n\n- never edit the output\n- Don't skip the review",
  );
  const { passages } = parseDraft("a.md", `---\nname: a\ndescription: A.\n---\n${body}`);
  expect(passages.filter(({ role }) => role === "procedure").flatMap(commandsIn)).toEqual(["make gen"]);
});
