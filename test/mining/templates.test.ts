import { expect, test } from "vitest";
import { readProject } from "../../src/mining/project.ts";
import { templateOf, textOf } from "../../src/mining/templates/template.ts";
import { parseShell } from "../../src/steps/index.ts";
import { sessions } from "./ledger.ts";

const NAMES = ["cart", "tax", "stock", "email", "price", "basket", "wallet", "parcel"];
const formOf = (count, commandOf) =>
  textOf(templateOf(readProject(sessions(count, (day) => [commandOf(day)])).actions));

test.each([
  ["an option of one run is left out", (day) => `acme sync --zone eu${day ? "" : " --trace"}`, "acme sync --zone eu"],
  [
    "picking tests is no part of it",
    (day) => `go test -tags=db -run Test${NAMES[day]} ./...`,
    "go test -tags=db ./...",
  ],
  [
    "a switch of checks may take a value elsewhere",
    (day) => `acme record --check ${NAMES[day]}`,
    "acme record --check <check>",
  ],
  [
    "a part that most sessions checked stays",
    (day) => `dotnet build ${day < 5 ? "Core/Core" : NAMES[day]}.csproj`,
    "dotnet build Core/Core.csproj",
  ],
  [
    "what may only print otherwise stays where every run had it",
    () => "docker compose down -v",
    "docker compose down -v",
  ],
  ["an option is not parted from what may be its value", () => "./check_schema.sh -v 15", "./check_schema.sh -v 15"],
  ["nor is that of a program that is no check", () => "cwebp -q 80 logo.png", "cwebp -q 80 logo.png"],
  ["one machine's path gives way", (day) => `${day < 5 ? "/opt/py/bin/" : "uv run "}pytest`, "uv run pytest"],
  [
    "a query keeps its wording",
    (day) =>
      `gh api graphql -f query='{ repository { pullRequest(number: ${day + 10}) { reviews(first: 5) { id } } } }'`,
    "gh api graphql -f query='{ repository { pullRequest(number: <number>) { reviews(first: 5) { id } } } }'",
  ],
])("in a command's form, %s", (_, commandOf, form) => expect(formOf(8, commandOf)).toBe(form));

test("a query of several lines is kept on one, unless that would change it", () => {
  const kept = (query) => parseShell(`gh api graphql -f query='${query}'`).commands[0].text;
  expect(kept("{\n  viewer {\n    login\n  }\n}")).toBe("gh api graphql -f query='{ viewer { login } }'");
  expect(kept("{\n  # me\n  viewer { login }\n}")).toBe('gh api graphql -f query="<text>"');
});

test("a function's argument of one day is left out, or becomes a blank", () => {
  const call = (filter) => `Rscript -e 'devtools::test(${filter && `filter = "${filter}"`})'`;
  const told = (filters) => formOf(filters.length, (day) => call(filters[day]));
  expect([told(["cart", "tax", ""]), told(["cart", "tax", "stock"])]).toEqual([call(""), call("<test-name>")]);
});

test.each([
  ['"mutation { close(id: \\"$thread_id\\") { ok } }"', '"mutation { close(id: \\"<thread-id>\\") { ok } }"'],
  ["'mutation($id: ID!) { close(id: $id) { ok } }'", "'mutation($id: ID!) { close(id: $id) { ok } }'"],
])("a variable that no step sets becomes a blank, and a query's own stays: %s", (typed, told) => {
  expect(formOf(4, () => `gh api graphql -f query=${typed}`)).toBe(`gh api graphql -f query=${told}`);
});
