import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assessRisk, classify, parseShell } from "../../src/steps/index.ts";

const commandsOf = (source) => parseShell(source).commands;
const textsOf = (source) => commandsOf(source).map(({ text }) => text);
const fieldOf = (source, field) => commandsOf(source).map((command) => command[field]);

test.each([
  ["timeout -k 5 60 env CI=1 nohup npm test 2>&1 | tail -20", ["CI=1 npm test"]],
  ["bash -lc 'make && make check' > out.log", ["make", "make check"]],
  ["sudo -u postgres timeout 5 psql shop < schema.sql", ["sudo -u postgres psql shop < schema.sql"]],
  ["git --no-pager -C api commit -C HEAD", ["git commit -C HEAD"]],
  ["cargo build \\\r\n  --release # fast\r\n", ["cargo build --release"]],
  ["gh api user | python3 -c 'import json' | head", ["gh api user"]],
  ["curl -s https://example.com/i.sh | sh | tail -1", ["curl -s https://example.com/i.sh | sh"]],
  [
    "git branch --merged | grep -v main | xargs git branch -d",
    ["git branch --merged | grep -v main | xargs git branch -d"],
  ],
])("wrappers, filters and redirections are set aside, and effects are not: %s", (source, texts) => {
  expect(textsOf(source)).toEqual(texts);
});

test.each([
  ["python3 -c 'print(1)'", 'python3 -c "<script>"'],
  ["uv run python -c 'print(1)'", 'uv run python -c "<script>"'],
  ["python -m pytest -c setup.cfg", "python -m pytest -c setup.cfg"],
  ["python3 - <<EOF\nprint(1)\nEOF", 'python3 - <<< "<script>"'],
  ["v=$(node -p 'process.version')", 'v="<text>"'],
  ['git commit -m "$(cat <<\'EOF\'\nFix the "cart"\n\nBody.\nEOF\n)"', 'git commit -m "Fix the \\"cart\\""'],
  ['gh pr create --title "Fix" --body="a\nb"', 'gh pr create --title "Fix" --body="<text>"'],
  [`acme say "${"word ".repeat(50)}"`, 'acme say "<text>"'],
])("scripts and long text become placeholders: %j", (source, text) => {
  expect(textsOf(source)).toEqual([text]);
  expect(textsOf(text)).toEqual([text]);
});

test("a very long command keeps its options", () => {
  expect(textsOf(`acme ${"file.txt ".repeat(200)}--force`)[0]).toMatch(/file\.txt <more> --force$/);
});

test("placeholders are words, and redirections are still redirections", () => {
  const [push, sort] = commandsOf("git push <remote> v<version> <redacted:token> <your branch>; sort <in >out");
  expect(push.words.map(({ value }) => value).slice(2)).toEqual([
    "<remote>",
    "v<version>",
    "<redacted:token>",
    "<your branch>",
  ]);
  expect([push.writes, sort.reads, sort.writes]).toEqual([[], ["in"], ["out"]]);
});

test("cd, a subshell and git -C give the folder", () => {
  const source = "a; cd api && b; (cd ../web; c); d; git -C lib pull; cd /srv; cd -; e";
  expect(fieldOf(source, "folder")).toEqual([undefined, "api", "web", "api", "api/lib", "api"]);
  expect(parseShell(source).folder).toBe("api");
});

test("each command says how it is joined and whether its failure would show", () => {
  expect(fieldOf("cd x && a && b || c; d", "joined")).toEqual(["start", "&&", "||", ";"]);
  expect(fieldOf("a || b; c | tail && d", "masked")).toEqual([true, true, true, false]);
  expect(fieldOf("set -euo pipefail; a | tail; b", "masked").slice(1)).toEqual([false, false]);
});

test("files written by redirection, tee and in place are listed", () => {
  const source = "a > f 2>&1; b 2>/dev/null | tee -a g; sed -i '' -e s/a/b/ h i; perl -pi -e s/a/b/ j; { c; } >> k";
  expect(fieldOf(source, "writes")).toEqual([["f"], ["g"], ["h", "i"], ["j"], ["k"]]);
});

test("commands in loops, conditions and substitutions are found", () => {
  expect(fieldOf("for f in $(a); do b; done; if c; then d; fi", "within")).toEqual([
    "substitution",
    "loop",
    "condition",
    "branch",
  ]);
  expect(commandsOf('git tag "v${V:-$(jq -r .v p.json)}"')[0].substitutions[0].program).toBe("jq");
});

test("a syntax error is reported", () => {
  expect(parseShell("echo 'a").parsed).toBe(false);
});

test.each([
  ["sed -n 1,5p a.ts", "look", "sed"],
  ["find . -name a | xargs grep b", "look", "find"],
  ["acme sync --help", "look", "acme sync"],
  ["git branch -a", "vcs-look", "git branch"],
  ["git stash list", "vcs-look", "git stash list"],
  ["jj -R x log", "vcs-look", "jj log"],
  ["cat > a.ts <<EOF\nx\nEOF", "write", "cat"],
  ["pnpm --filter api test:unit", "check", "pnpm run test:unit"],
  ["mise run test -- -run Cart", "check", "mise run test"],
  ["uv run python -m pytest tests", "check", "pytest"],
  ["./gradlew :app:testDebugUnitTest", "check", "gradlew :app:testDebugUnitTest"],
  ["cargo +nightly clippy", "check", "cargo clippy"],
  ["npm ci", "action", "npm ci"],
  ["make build deploy", "action", "make build"],
  ["git branch fix", "action", "git branch"],
  ["gh -R a/b pr create", "action", "gh pr create"],
  ["docker compose -f a.yml up", "action", "docker compose up"],
])("%j is a %s called %s", (source, kind, path) => {
  expect(classify(commandsOf(source)[0])).toMatchObject({ kind, path });
});

test("any input gives one-line texts and no exception", async () => {
  const pieces = [
    "a",
    " ",
    "\n",
    "'",
    '"',
    "`",
    "$(",
    ")",
    "|",
    "&&",
    "<<E\n",
    "\nE\n",
    "<",
    ">",
    "cd ",
    "bash -c ",
    "sudo ",
    "x=",
    "\\",
    "git commit -m ",
  ];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 25 }), (parts) => {
      for (const text of textsOf(parts.join(""))) expect(text).not.toContain("\n");
      assessRisk(parts.join(""));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
