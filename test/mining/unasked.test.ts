import { expect, test } from "vitest";
import { readCommand } from "../../src/steps/command.ts";
import { intentOf } from "../../src/steps/purpose.ts";
import { mine, session, sessions } from "./ledger.ts";

function workflowWith(...ending) {
  const others = Array.from({ length: 8 }, (_, day) => session(20 + day, [`edit docs/page${day}.md`]));
  const runs = sessions(6, (day) => [
    `edit schema/table${day}.sql`,
    "pnpm run gen:models",
    "pnpm run gen:index",
    ...ending,
  ]);
  return mine([...runs, ...others]).find(({ category }) => category === "repeated-workflow");
}

test("a habit stops before its commit", () => {
  const habit = workflowWith("git add -A", 'git commit -m "Change the table"');
  expect(habit.section("When to use")).toMatch(/^Use after changing/);
  expect(habit.commands).toEqual(["pnpm run gen:models", "pnpm run gen:index"]);
});

test("a step that only ever followed the person's word makes its workflow one for a request", () => {
  const workflow = workflowWith("> yes", "pnpm run gen:docs");
  expect(workflow.commands).toContain("pnpm run gen:docs");
  expect(workflow.section("When to use")).toMatch(/^Use when asked/);
});

const reads = (text) => {
  const command = readCommand(text);
  const { reads, label } = intentOf({ key: command.key, command });
  return reads === true || /^(?:Read|List|Query)/.test(label);
};

test.each([
  "gh api repos/acme/shop/pulls/12/comments -X POST",
  "gh api repos/acme/shop/pulls/12/comments/7/replies -f body=Fixed",
  "gh api --method=DELETE repos/acme/shop/actions/runs/4/logs",
  "gh api graphql -f query='mutation { resolve }'",
  "curl -sd name=x localhost:3000/items",
  "psql -c 'delete from carts'",
  "psql -f seed.sql",
  "./scripts/log-rotate.sh",
])("a write is never labelled a read: %s", (text) => expect(reads(text)).toBe(false));

test.each([
  "gh api repos/acme/shop/pulls/12/comments --paginate",
  "gh api -X GET repos/acme/shop/pulls/12/comments -f per_page=50",
  "curl -fsS localhost:3000/items",
  "psql -c 'select 1'",
])("a read is still one: %s", (text) => expect(reads(text)).toBe(true));

test("a habit never closes a ticket", () => {
  const { commands, section } = workflowWith("tkt close T-1");
  const isHabit = section("When to use").startsWith("Use after");
  expect(commands.includes("tkt close T-1")).toBe(!isHabit);
});
