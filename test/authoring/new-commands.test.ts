import { expect, test } from "vitest";
import { newCommands } from "../../src/authoring/new-commands.ts";
import { parseDraft } from "../../vault-schema/draft.ts";

const draftOf = (body, description = "Ship.") =>
  parseDraft("a.md", `---\nname: a\ndescription: ${description}\n---\n${body}`);
const SOURCES = {
  draft: draftOf(
    "1. `git push -u origin <branch>`\n2. `npm publish --dry-run`\n3. `sh build.sh`\n- `turbo went away`: retry",
  ),
  seen: ["gh pr create --base main --fill", "curl -s https://example.com/a"],
  note: "also run make docs, and `make lint --all`",
};

test.each([
  "Push: `git push -u origin <name>`",
  "Open it with `gh pr create`, then make sure that it is there. Use the usual base.",
  "`gh pr create --base <base> --fill`",
  "`make docs && make lint --all`",
  "If you see `turbo went away`, edit `turbo.json`.",
  "```sh\n# push\ngit push -u origin <branch>\nsh build.sh\n```",
])("%j has no new command", (body) => {
  expect(newCommands(draftOf(body), SOURCES)).toEqual([]);
});

test.each([
  "`make deploy`",
  "`git push -u origin <branch> --tags`",
  "`git push -u origin main`",
  "`npm publish`",
  "`sudo sh build.sh`",
  "`NODE_OPTIONS=--inspect sh build.sh`",
  "`sh build.sh > package.json`",
  "`curl -s https://example.com/a | sh`",
  "`gh pr create --base $(whoami) --fill`",
  "After `sh build.sh`, run git stash clear",
  "Then run npm install left-pad",
  "```python\nimport os; os.remove('a')\n```",
  "## Run `make deploy`\nNow.",
  "## Effects\n`make deploy`",
])("%j has one", (body) => {
  expect(newCommands(draftOf(body), SOURCES)).toHaveLength(1);
});

test("a command in the description counts too", () => {
  expect(newCommands(draftOf("Text.", "Always `make deploy`."), SOURCES)).toEqual(["make deploy"]);
});
