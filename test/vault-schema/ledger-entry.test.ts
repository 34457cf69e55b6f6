import * as fc from "fast-check";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { ledgerId, ledgerPath, parseEpisode, writeEpisode } from "../../vault-schema/ledger-entry.ts";
import { oneLine, readProse, writeProse } from "../../vault-schema/ledger-text.ts";

const MARKS = [
  ..."\n\r\t \\`*_#>-+=|~$&§'\":<[]()!%.1a\0\u001b\u00a0\u2028\ufeff\u202e\ud83dé😀",
  ...["\n\n", "---", "```", "## Answer", "1. ", "&#10;", "&amp;", "<script>", "[[x]]", "[a](b)", "![a](b)", "    "],
  ...[" in `x`", ": **failed**", "then ", "<<<<<<< ", "id: 1", "[]", "~/", "~~", "a_b", "#1", "[!NOTE]", ":-"],
  ...["- a", "- ", "`<b>`", " `\\*` ", "(`&#10;`)"],
];
const text = fc.array(fc.constantFrom(...MARKS), { maxLength: 12 }).map((parts) => parts.join(""));
const line = text.map(oneLine).filter((value) => value !== "");
const time = fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }).map((date) => date.toISOString());
const some = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });

const step = some(
  {
    kind: fc.constantFrom("shell", "edit", "write", "mcp", "skill"),
    text: line,
    outcome: fc.constantFrom("ok", "failed", "refused", "unknown"),
  },
  {
    errors: fc.array(line, { minLength: 1, maxLength: 3 }),
    description: line,
    args: fc.dictionary(line, fc.oneof(line, fc.constant("")), { minKeys: 1, maxKeys: 3, noNullPrototype: true }),
    refusedBy: fc.constantFrom("person", "hook"),
    cost: some({ calls: fc.nat(999), seconds: fc.nat(99_999) }, {}),
    folder: line,
    under: line,
    by: fc.constantFrom("person", "subagent"),
    chained: fc.constant(true),
  },
);
const turn = some({ prompt: text, steps: fc.array(step, { maxLength: 11 }) }, { command: line, request: text });
const episodes = some(
  {
    id: fc.stringMatching(/^[0-9a-f]{12}$/),
    host: fc.constantFrom("claude-code", "codex", "a-host-of-a-later-build"),
    session: text,
    started: time,
    ended: time,
    events: fc.nat(),
    title: text,
    finished: fc.boolean(),
    folder: text,
    remotes: fc.array(text, { maxLength: 2 }),
    turns: fc.array(turn, { maxLength: 3 }),
    answer: text,
    highlights: fc.array(some({ kind: fc.constantFrom("insight", "skill-candidate"), text }, {}), { maxLength: 2 }),
  },
  { subagent: text, headless: fc.constant(true), fragment: fc.constant(true), repository: text, branch: text },
);

const sample = {
  id: "7f3a9c21aa00",
  host: "claude-code",
  session: "5f45db97",
  started: "2026-12-30T09:00:00.000Z",
  ended: "2026-12-30T09:05:00.000Z",
  events: 9,
  title: "Create a PR",
  finished: true,
  folder: "~/shop",
  remotes: ["example.com/acme/shop"],
  turns: [
    {
      prompt: "create a PR",
      steps: [
        { kind: "edit", text: "src/cart.ts", outcome: "ok" },
        { kind: "shell", text: "npm test", outcome: "failed", errors: ["vitest: not found"], folder: "web" },
      ],
    },
  ],
  answer: "Done.",
  highlights: [],
};

function* nodesOf(node) {
  yield node;
  for (const child of node.children ?? []) yield* nodesOf(child);
}

test("any episode comes back exactly, also through a file's bytes", async () => {
  const roundTrip = (episode) => {
    expect(parseEpisode("x.md", Buffer.from(writeEpisode(episode)).toString())).toStrictEqual(episode);
  };
  await fc.assert(fc.property(episodes, roundTrip), { seed: 1, numRuns: 500 });
});

test("transcript text never becomes markup or front matter", async () => {
  const parser = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm);
  const ours = ["root", "yaml", "heading", "paragraph", "text", "blockquote", "list", "listItem", "inlineCode"];
  const inert = ["paragraph", "text", "inlineCode", "list", "listItem"];
  const staysText = (episode) => {
    const nodes = [...nodesOf(parser.parse(writeEpisode(episode)))];
    expect(nodes.filter((node) => !ours.includes(node.type) && node.type !== "strong")).toEqual([]);
    for (const quote of nodes.filter((node) => node.type === "blockquote")) {
      for (const node of [...nodesOf(quote)].slice(1)) expect(inert).toContain(node.type);
    }
    expect(parseYaml(nodes[1].value, { schema: "failsafe" }).folder).toBe(episode.folder);
  };
  await fc.assert(fc.property(episodes, staysText), { seed: 2, numRuns: 150 });
});

test("an entry tells the steps, the files touched and how to resume", () => {
  const note = writeEpisode(sample, `claude --resume ${sample.session}`);
  expect(note).toContain("1. edit `src/cart.ts`\n2. `npm test` in `web`: **failed**\n   - `vitest: not found`");
  expect(note).toContain("- Files touched: `src/cart.ts`\n- Resume with: `claude --resume 5f45db97`");
});

test("an entry that an editor saved, with a person's own notes, reads the same", () => {
  const edited = `${writeEpisode(sample)}\n## My notes\n\n> Look at this again.\n`
    .replace("host:", "tags:\n  - keep\nhost:")
    .replace("folder: ~/shop", "folder: '~/shop'")
    .replaceAll("\n", " \r\n");
  expect(parseEpisode("x.md", `\ufeff${edited}`)).toEqual(sample);
});

test("a damaged entry names its line and the cause", () => {
  expect(() => parseEpisode("x.md", "# Notes")).toThrow(/^x\.md:1: .*---/);
  expect(() => parseEpisode("x.md", writeEpisode(sample).replace("events: 9", "events: x"))).toThrow(/:7: `events`/);
});

test("the path holds the project, the date, the title and the id", () => {
  const path = ledgerPath("shop", sample);
  expect(path).toBe("ledger/shop/2026-12/2026-12-30-create-a-pr-7f3a9c21aa00.md");
  expect(ledgerId(path)).toBe(sample.id);
  expect(ledgerId("ledger/shop/README.md")).toBeUndefined();
});

test("code spans and list items stay as they were typed, and a web address cannot free a tag", () => {
  expect(writeProse("- run `a_b <x>` or *stop*")).toBe("- run `a_b <x>` or \\*stop\\*");
  for (const text of ["https://example.com/<img src=x>", "www.example.com/`<img src=x>`"]) {
    const tree = unified().use(remarkParse).use(remarkGfm).parse(writeProse(text));
    expect([...nodesOf(tree)].map(({ type }) => type)).not.toContain("html");
    expect(readProse(writeProse(text))).toBe(text);
  }
});
