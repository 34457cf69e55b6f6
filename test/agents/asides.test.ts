import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withoutAsides } from "../../src/text/asides.ts";
import { withAsidesOf } from "../../src/text/restore-asides.ts";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { connect } from "../support/mcp-client.ts";
import { reused } from "../support/reused.ts";

const ENTRY = "2026-03-01-mend-the-ziggurat-0123456789ab";

test.each([
  ["Run it %% ask Dana %% twice.\n", "Run it twice.\n"],
  ["Run it. %%ask `Dana%%\r\nThen `go`.\r\n", "Run it.\r\nThen `go`.\r\n"],
  ["a\n%%\nask Dana\n\n```sh\nold\n```\n%%\nb\n", "a\nb\n"],
  ["a %% ask\n\nDana %% b\n", "a b\n"],
  ["- a\n- %% ask Dana %%\n\n    %% and Lee %%\n- b\n", "- a\n\n- b\n"],
  ["a\n\n%% never closed\nask Dana\n", "a\n\n"],
  ["It is 100%% done.\n\nRun it. %% ask Dana %%\n", "It is 100%% done.\n\nRun it.\n"],
  ["1. A ` tick %% ask Dana %%\n2. Run `make`\n", "1. A ` tick\n2. Run `make`\n"],
  ["Follow [[skills/lint/SKILL]], [[notes/Plan#Costs|the plan]] and [[Style]].", "Follow lint, the plan and Style."],
  [`As in [[${ENTRY}|mend it]].\n![[board.png]]\n`, "As in.\n"],
  ["---\ndescription: Do it. %% ask Dana %%\n---\nb\n", "---\ndescription: Do it.\n---\nb\n"],
])("an agent gets %j as %j", (saved, shown) => {
  expect(withoutAsides(saved)).toBe(shown);
});

test.each([
  "Run `printf '%% %s %%'` and `` a ` [[b]] ``.\n",
  "1. Run\n   ```bat\n   for %%f in (*) do echo %%f\n   ```\n",
  "````md\n```\n%% an example %%\n```\n[[x]]\n````\n",
  "> ~~~toml\n> [[bin]]\n> ~~~\n",
  "Code:\n\n    echo %%a %%b\n\n    [[bin]]\n",
  "Test [[ -f x ]], rows[[1]], [[1]](https://example.com), \\[[x]] and <!-- marks -->.\n",
])("code, and what only looks like a comment or a link, stays: %j", (text) => {
  expect(withoutAsides(text)).toBe(text);
});

test("whatever an agent makes of a text, the person's comments come back and stay hidden", () => {
  const plain = ["", "words", "- item", "```\ncode\n```", "## Heading"];
  const lines = (...more) => fc.array(fc.constantFrom(...plain, ...more)).map((all) => `${all.join("\n")}\nend\n`);
  const saved = lines("%% one %%", "words %% two %%", "%%\nthree\n%%", "see [[Plan]]");
  fc.assert(
    fc.property(saved, lines("see Plan", "new"), (text, edited) => {
      expect(withAsidesOf(text, withoutAsides(text))).toBe(text);
      const restored = withAsidesOf(text, edited);
      expect(withoutAsides(restored).trimEnd()).toBe(edited.trimEnd());
      for (const aside of ["one", "two", "three", "[[Plan]]"])
        expect(restored.includes(aside)).toBe(text.includes(aside));
    }),
  );
});

const commented = reused((options = {}) => {
  const m = machine();
  const more = `\n%%\nZebra pays late\n%%\nKeep it short. %% says Zebra %%\n\nSee [[Style]] and [[${ENTRY}]].\n`;
  addDraft(m, "tidy", { more, ...options });
  m.run("promote", "tidy");
  m.write("skills/tidy/notes.md", "Notes. %% for Zebra %%\n");
  m.run("curate");
  return m;
});

test("the live copy and what hooks tell have no comments, and the vault keeps them", () => {
  const m = commented({ category: "domain-pattern" });
  const given = ["tidy/SKILL.md", "tidy/notes.md", ".index.json"].map((path) => m.read(`.live/${path}`));
  expect(given.join()).not.toMatch(/Zebra|ziggurat|%%|\[\[/);
  expect(JSON.parse(given[2])[0].rule).toContain("Keep it short. See Style");
  expect(m.read("skills/tidy/SKILL.md")).toContain("Keep it short. %% says Zebra %%");
  expect(m.list("drafts")).toEqual([]);
  expect(m.run("show", "tidy") + m.run("search", "short")).toMatch(/^(?!.*Zebra).*Keep it short/s);
});

test("an edit through the link keeps the person's comments, and one that adds a comment is noticed", () => {
  const m = commented();
  m.write(".live/tidy/SKILL.md", m.read(".live/tidy/SKILL.md").replace("it short", "it brief"));
  m.write(".live/tidy/notes.md", "Notes.\n%% added %%\n");
  m.run("curate");
  m.run("promote", "drafts/tidy.md");
  expect(m.read("skills/tidy/SKILL.md")).toContain(
    `%%\nZebra pays late\n%%\n%% says Zebra %%\nKeep it brief.\n\nSee [[Style]] and [[${ENTRY}]].`,
  );
  expect(m.read("skills/tidy/notes.md")).toBe("Notes. %% for Zebra %%\n%% added %%\n");
  expect(m.read(".live/tidy/SKILL.md")).toMatch(/^(?!.*Zebra).*Keep it brief/s);
});

test("over MCP an agent neither reads nor finds a comment, and its patch keeps them", async () => {
  const m = commented();
  const { call } = await connect(m);
  const seen = [
    await call("read", { name: "tidy" }),
    await call("read", { name: "tidy", file_path: "notes.md" }),
    await call("search", { query: "short" }),
    await call("search", { query: "zebra" }),
  ];
  expect(JSON.stringify(seen)).toMatch(/^(?!.*Zebra).*Keep it short.*Nothing matches/s);
  await call("skill_manage", {
    action: "patch",
    name: "tidy",
    old_string: "short.\n\nSee",
    new_string: "short.\n\nRead",
  });
  expect(m.read("drafts/tidy.md")).toMatch(/Zebra pays late.*short\. %% says Zebra %%.*\[\[Style\]\].*Read Style/s);
});
