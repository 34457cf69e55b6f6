import { expect, test } from "vitest";
import { parseSettings } from "../../vault-schema/config-file.ts";
import { parseDraft } from "../../vault-schema/draft.ts";

function read(lines, body = "") {
  return parseDraft("drafts/a.md", `---\nname: a\n${lines}\n---\n${body}`);
}

test.each([
  "`make` it: all of #12",
  '"ship it" or "send it": go',
  "[WIP] tidy up",
  "*Always* do this",
  "@team asks for it",
  "'tis what it's for",
])("the description %s needs no quotes", (description) => {
  expect(read(`description: ${description}`).description).toBe(description);
});

test.each([
  ['"a: b" # why', "a: b"],
  ["'it''s'", "it's"],
  [">-\n  one: two\n  three", "one: two three"],
  ['"one\n  two"', "one two"],
])("YAML's own form %j is read as YAML", (typed, description) => {
  expect(read(`description: ${typed}`).description).toBe(description);
});

test.each(["status: “Approved”", "status: approved.", "status:\u00a0approved", "status: ａｐｐｒｏｖｅｄ"])(
  "%s approves",
  (line) => {
    expect(read(`description: A.\n${line}`).status).toBe("approved");
  },
);

test("a non-breaking space after a heading's or step's mark is a space", () => {
  const { title, passages } = read("description: A.", "#\u00a0Tidy\n\n##\u00a0Procedure\n\n1.\u00a0Run `make`\n");
  expect([title, passages]).toMatchObject(["Tidy", [{ role: "procedure", markdown: "Run `make`" }]]);
});

test("settings may be indented with tabs", () => {
  expect(parseSettings("exclude:\n\tprojects:\n\t\t- shop\n").exclude.projects).toEqual(["shop"]);
});

test("a line that is not YAML is named with what to do about it", () => {
  expect(() => read("status:approved\ndescription: A.")).toThrow(/a\.md:3: .*space after the colon/);
  expect(() => parseSettings("```yaml\nformat: 1\n```\n")).toThrow(/config\.yaml:1: .*remove the lines of ```/);
});

test("conflict markers are a fault in the text, and an example in a code block", () => {
  const markers = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n";
  const draft = (body) => parseDraft("drafts/a.md", `---\nname: a\ndescription: Merge.\n---\n${body}`, []);
  expect(() => draft(markers)).toThrow("drafts/a.md:5: a merge conflict");
  expect(draft(`\`\`\`\n${markers}\`\`\`\n`).name).toBe("a");
});
