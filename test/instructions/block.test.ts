import { expect, test } from "vitest";
import { saidIn } from "../../src/handbook/said.ts";
import { editBlock } from "../../src/instructions/block.ts";
import { personalReason } from "../../src/instructions/personal.ts";

const [BEGIN, END] = ["<!-- wellworn:begin -->", "<!-- wellworn:end -->"];
const add = (text, line = "Build: `make`", section = "commands") =>
  editBlock("AGENTS.md", text, [{ section, text: line }], []);

test.each([
  ["", "\n"],
  ["\uFEFF", "\n"],
  ["# Shop  \n\n\ttext", "\n"],
  ["\uFEFF# Shop\r\ntext\r\n", "\r\n"],
  ["# Shop\rtext", "\r"],
  [`%% 100\n\`\`\`\n${BEGIN}\n\`\`\`\nSee \`${END}\`.\n`, "\n"],
])("%j keeps its bytes, and the block takes its line ends", (text, eol) => {
  const once = add(text);
  expect(once.startsWith(text)).toBe(true);
  expect(once.slice(text.length).trim().split(eol)).toEqual([
    BEGIN,
    "## Handbook",
    "",
    "### Commands",
    "",
    "- Build: `make`",
    END,
  ]);
  expect(add(`${once}after`, "Lint: `make lint`")).toBe(
    `${once}after`.replace("`make`", `\`make\`${eol}- Lint: \`make lint\``),
  );
});

test("what a person wrote inside the block stays, and a line joins its own section", () => {
  const text = `${BEGIN}\nOur notes.\n## Commands\n* mine\n\n## Rules\n- theirs\n${END}`;
  expect(add(text)).toBe(text.replace("* mine\n", "* mine\n- Build: `make`\n"));
});

test.each([
  [`a\n${BEGIN}\nb\n`, "AGENTS.md:2: there is no"],
  [`a\r\nb\r\n${END}\r\n${BEGIN}\r\n`, "AGENTS.md:3: there is no"],
  [`${BEGIN}\n${END}\n${BEGIN}\n${END}\n`, "AGENTS.md:3: this marker follows"],
  [`${BEGIN}\n- a ${END}\n`, "AGENTS.md:2: this marker is damaged"],
  [`a\n<!-- wellworn:begin\n- a\n${END}\n`, "AGENTS.md:2: this marker is damaged"],
  [`${BEGIN}\n<<<<<<< HEAD\n- a\n${END}\n`, "AGENTS.md:2: the block holds a merge conflict"],
  ["```sh\nmake\n", "ends inside a code block"],
])("%j is refused", (text, message) => {
  expect(() => add(text)).toThrow(message);
});

test("a file says a line in other words, but not by naming a longer command, the opposite or a comment", () => {
  const says = (file, line) => saidIn([file])(line);
  expect([
    says("```sh\nmake test\n```", "Run the tests: `make test`"),
    says("- Always use `pnpm`, never `npm`, and not yarn", "Use `pnpm`, not `npm`."),
  ]).toEqual([true, true]);
  expect([
    says("Run `make test-all`.", "Run the tests: `make test`"),
    says("Never run `make test`.", "Run the tests: `make test`"),
    says("<!-- `make test` -->", "Run the tests: `make test`"),
    says("Use npm, not pnpm.", "Use pnpm, not npm."),
    says("Run `pytest` in `api/`.", "Run the tests: `uv run pytest <path>` in `api/`"),
    says("- Build part 1: `make part-10`", "Build part 1: `make part-1`"),
  ]).not.toContain(true);
});

test("home paths, accounts and what is installed here are personal, and a project's own paths and numbers are not", () => {
  const isPersonal = (code) => personalReason(`Run: \`${code}\``, undefined, "/home/sam") !== undefined;
  const personal = [
    "~/bin/x",
    "/Users/kim/x",
    'sh "$HOME/x"',
    "aws s3 ls --profile work",
    "deploy 123456789012",
    "git switch sam/wip",
    "/opt/homebrew/bin/node x",
    "PATH=a:b make",
  ];
  expect(personal.filter((code) => !isPersonal(code))).toEqual([]);
  expect(
    ["cargo build --profile release", "./scripts/x.sh --port 8080", "git diff HEAD~1", "make sample/x"].filter(
      isPersonal,
    ),
  ).toEqual([]);
});
