import { expect, test } from "vitest";
import { effectsOf, fetchedBy, looksLikeCommand } from "../../src/steps/index.ts";

test("effects name the programs, files, messages and losses of a call", () => {
  const call = "npx tsc && jq .v a.json > docs/v.txt 2> /tmp/err; rm -rf dist old; git push -f; gh pr create --fill";
  expect(effectsOf(call)).toEqual({
    programs: ["npx", "jq", "git", "gh"],
    writes: ["docs/v.txt"],
    sends: ["pushes to the remote", "opens a pull request"],
    destroys: ["`old`", "commits on the remote"],
  });
});

test("a project's own script and a program in a container need no installing", () => {
  expect(effectsOf("./scripts/check.sh && docker exec db psql -l").programs).toEqual(["docker"]);
});

test("a request to this machine sends nothing", () => {
  expect(effectsOf("curl localhost:3000 && curl https://example.com/a").sends).toEqual([
    "sends a request to example.com",
  ]);
});

test("named packages and addresses are fetched; a project's own dependencies are not", () => {
  expect(fetchedBy("npx fixer@2 && pip install -U rich && curl https://example.com/a")).toEqual([
    "fixer@2",
    "rich",
    "https://example.com/a",
  ]);
  expect(fetchedBy("bun install && pip install -r requirements.txt && cargo install --path .")).toEqual([]);
});

test.each([
  "git push -u origin <branch>",
  "make",
  "./scripts/deploy.sh",
  "CI=1 acme sync",
  "cd api && ls",
  "$ npm test",
  "acme sync --all",
  "rm -rf already failed",
  "deploy it",
])("%s looks like a command", (code) => expect(looksLikeCommand(code)).toBe(true));

test.each([
  "package.json",
  ".changeset/<slug>.md",
  "--force",
  "main",
  "NODE_ENV",
  "Could not locate executable turbo",
  "error: failed to push some refs",
  "npm ERR! publish failed",
  "command not found",
  "const a = 1",
  "useCart(id, true)",
  "tag it",
])("%s does not look like a command", (code) => expect(looksLikeCommand(code)).toBe(false));
