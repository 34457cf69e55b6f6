import { expect, test } from "vitest";
import { recipeRisks } from "../../src/curator/step-risks.ts";
import { fixesForCommand, fixesForOutput, isSameError, procedureOf } from "../../src/procedure/index.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { readPassages } from "../../vault-schema/passages.ts";

const note = (body, category) => ({ passages: readPassages(parseNote("a.md", `---\n---\n${body}\n`)), category });
const read = (step) => procedureOf(note(`## Procedure\n\n1. ${step}`));

test.each([
  ["Generate the client: `codegen`", ["codegen"]],
  ["Run `codegen`", ["codegen"]],
  ["Run `codegen`, in `api/` (3 of 5 runs)", ["codegen"]],
  ["Sync (3 of 5 runs): `acme retry failed`", ["acme retry failed"]],
  ["Generate, if `make check` fails: `codegen`", ["make check", "codegen"]],
  ["Generate: `codegen`\n   - Why? It is stale.", ["codegen"]],
  ["Quote it: ``acme say the `word` twice``", ["acme say the `word` twice"]],
  ["Run `make check`. It should print: `fine`", ["make check"]],
  ["Add a changeset (3 of 5 runs): `.changeset/<name>.md`", []],
  ["Never run `codegen`", []],
  ["Update `CHANGELOG.md`.", []],
])("the commands of the step %j are %j", (step, commands) => {
  expect(read(step).instructions[0].commands).toEqual(commands);
});

test("a step has its kind, folder and whether every run takes it", () => {
  expect(read("Run `codegen`, in `api/` (3 of 5 runs)").steps).toEqual([
    { kind: "shell", text: "codegen", key: "codegen", folder: "api", optional: true },
  ]);
  expect(read("Update `CHANGELOG.md`.").steps).toMatchObject([{ kind: "edit", key: "file:CHANGELOG.md" }]);
  expect(read("Add a changeset: `.changeset/<name>.md`").steps).toMatchObject([{ key: "file:.changeset/<name>.md" }]);
  expect(read("Announce `api/v2` with the MCP tool `chat/post`.").steps).toMatchObject([{ key: "mcp:chat/post" }]);
});

test("a recovery knows each error that it quotes, also one that reads like a command", () => {
  const when = "Use when `git commit` fails with `hook exited`. The output may also say `eslint --fix`.";
  const { fixes } = procedureOf(note(`## When to use\n\n${when}\n\n## Fix\n\n1. Run \`make fmt\``, "error-recovery"));
  expect(fixes).toMatchObject([
    { error: "hook exited", commands: ["git commit"], cure: [{ commands: ["make fmt"] }] },
    { error: "eslint --fix", commands: ["git commit"] },
  ]);
});

test("a failure gets the fixes for its command, the most specific error first", () => {
  const fixes = [
    { error: "module not found", commands: [] },
    { error: "module not found: … in shop", commands: ["make build"] },
    { error: "module not found: left-pad", commands: ["cargo build"] },
  ];
  const shown = fixesForOutput(fixes, "Module not found: 'left-pad' in shop");
  expect(fixesForCommand(shown, "cd web && make build | tail")).toEqual([fixes[1], fixes[0]]);
  expect(isSameError("No such table: …", "error: no such table: orders")).toBe(true);
});

test("a task is looked up at the root when a step only mentions a folder", () => {
  const files = { Makefile: "tidy:\n\tpsql shop -c 'truncate orders'\n" };
  const risks = recipeRisks(note("## Procedure\n\n1. Tidy `dist/`: `make tidy`"), (path) => files[path]);
  expect(risks).toMatchObject([{ source: "make tidy" }]);
});
