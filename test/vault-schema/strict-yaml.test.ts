import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseSettings } from "../../vault-schema/config-file.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { withStrictYaml, yamlFaults } from "../../vault-schema/strict-yaml.ts";
import { desk } from "../support/connected.ts";

const skill = (fields) => `---\nname: notes\n${fields}\n---\n# Notes\n\n1. Write them.\n`;
const asHostsRead = (text) => parse(text.split(/^---\r?$/m)[1]);
const faultsOf = (text) => yamlFaults(parseNote("SKILL.md", text));

const PROSE = [
  "Two things: notes and logs",
  "Post to #releases",
  "Count the # of rows",
  "[draft] [final]",
  "[draft]",
  "@team notes",
  "`make` it",
  "*Always* do it",
  "&more of it",
  "!important notes",
  '"Quoted" and not',
  "Ends with:",
  "- a dash",
  "? a question",
  "#releases gets it",
  "404",
];

test.each([
  ...PROSE.map((description) => [`description: ${description}`, { description }]),
  ["description:\tTabbed", { description: "Tabbed" }],
  ["description:\u00a0Spaced", { description: "Spaced" }],
  ["description: One: two\n  and three", { description: "One: two and three" }],
  ["description:\n  Use when: it is late", { description: "Use when: it is late" }],
  ["license: \t", { license: null }],
  ["Description: Upper", { description: "Upper" }],
  ["argument-hint: [ticket] [--deep | --quick]", { "argument-hint": "[ticket] [--deep | --quick]" }],
  ["compatibility: Needs patch #12", { compatibility: "Needs patch #12" }],
  ["metadata:\n\tauthor: me\n\tchannel: #releases", { metadata: { author: "me", channel: "#releases" } }],
  ["hooks:\n\tonce: true", { hooks: { once: true } }],
])("%j is named, and is mended to say what was typed", (fields, meant) => {
  expect(faultsOf(skill(fields))).toEqual([expect.stringMatching(/^line 3: .*YAML/)]);
  for (const text of [skill(fields), skill(fields).replaceAll("\n", "\r\n")]) {
    expect(asHostsRead(withStrictYaml(text))).toEqual({ name: "notes", ...meant });
    expect(faultsOf(withStrictYaml(text))).toEqual([]);
  }
});

test.each([
  'description: "Two things: #1" # why',
  "description: Notes. # shorten this",
  "description: >\n  Two things: #1\n  key: a b #c",
  "description: Notes for C#\n# mine\nuser-invocable: false #careful",
  "argument-hint: [ticket]\nallowed-tools: Read, Grep #only",
  "metadata: #mine\n  version: 1.0",
  "license:",
])("%j is valid, and stays as it is", (fields) => {
  expect(faultsOf(skill(fields))).toEqual([]);
  expect(withStrictYaml(skill(fields))).toBe(skill(fields));
});

test("a key that is set twice is named at any depth", () => {
  expect(() => faultsOf(skill("metadata:\n  by: me\n  by: you"))).toThrow("`by` is set twice");
  expect(() => parseSettings("exclude:\n  projects: [a]\n  projects: [b]\n")).toThrow("`projects` is set twice");
  expect(() => parseSettings("exclude:\n  Projects: [a]\n  projects: [b]\n")).toThrow("`projects` is set twice");
});

test("hosts get valid YAML from an import, a draft and an edit by hand, and check names the edit", () => {
  const m = desk();
  const live = (name) => asHostsRead(m.read(`../.claude/skills/${name}/SKILL.md`));
  m.install();
  m.write("../theirs/notes/SKILL.md", skill("description: Post to #releases\nargument-hint: [a] [b]"));
  m.run("import", join(m.home, "theirs"));
  m.write("drafts/tidy.md", "---\nname: tidy\ndescription: Tidy: all\nowner: ask in #ops\n---\nTidy.\n");
  m.run("promote", "notes", "tidy");
  expect(live("notes")).toMatchObject({ description: "Post to #releases", "argument-hint": "[a] [b]" });
  expect(live("tidy")).toMatchObject({ description: "Tidy: all", metadata: { owner: "ask in #ops" } });

  const edited = m.read("skills/tidy/SKILL.md").replace(/^description: .*/m, "description: Sweep: room #4");
  m.write("skills/tidy/SKILL.md", edited);
  m.run("curate");
  m.run("curate");
  expect(live("tidy").description).toBe("Sweep: room #4");
  expect([m.read("skills/tidy/SKILL.md"), m.list("drafts")]).toEqual([edited, []]);
  expect(m.attempt(["check", "tidy"]).stdout).toContain("line 3: `description` is not valid YAML");
});
