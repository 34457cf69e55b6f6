import { describe, expect, test } from "vitest";
import { stepsOf } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const asked = () => transcript().prompt("check the build");
const ran = (command, output = "") => stepsOf(asked().run(command, output));
const failed = (command, output, code = 1) => stepsOf(asked().fail(command, output, code));
const outcomes = (steps) => steps.map(({ outcome }) => outcome).join(" ");

describe("a failure behind a pipe is read from the output, and its telling line comes first", () => {
  test.each([
    ["npm test", "> shop@1 test", "sh: 1: vitest: not found", "npm error Lifecycle script `test` failed"],
    ["npx tsc", "", "src/a.ts(3,1): error TS2304: Cannot find name 'x'.", "Found 1 error."],
    ["npx vitest run", "FAIL a.test.ts > adds", "AssertionError: expected 1 to be 2", "Tests  1 failed | 4 passed (5)"],
    ["npx eslint .", "src/a.ts", "3:1 error 'x' is not defined no-undef", "✖ 1 problem (1 error, 0 warnings)"],
    ["cargo build", "Compiling a v1", "error[E0432]: unresolved import `x`", "error: could not compile `a`"],
    ["go build ./...", "# example.com/a", "./a.go:3:2: undefined: x", ""],
    ["go test ./...", "ok  \texample.com/b\t0.1s", "--- FAIL: TestAdd (0.00s)", "FAIL"],
    ["uv run pytest", "", "E ModuleNotFoundError: No module named 'yaml'", "=== 1 error in 0.1s ==="],
    ["python build.py", 'Traceback (most recent call last):\n  File "a.py", line 1', "KeyError: 'HOST'", ""],
    ["./gradlew test", "> Task :compileJava FAILED", "A.java:3: error: cannot find symbol", "BUILD FAILED in 2s"],
    ["mvn verify", "[INFO] BUILD FAILURE", "[ERROR] Failed to execute goal on project a", ""],
    ["dotnet build", "", "A.cs(3,1): error CS0246: The type 'X' could not be found", "Build FAILED."],
    ["bundle exec rspec", "", "Could not find gem 'pg' in locally installed gems.", ""],
    ["bundle exec rspec", "3 examples, 1 failure", "rspec ./spec/a_spec.rb:4 # A adds", ""],
    ["mix test", "", "** (Mix) Can't continue due to errors on dependencies", ""],
    ["vendor/bin/phpunit", "", 'PHP Fatal error: Uncaught Error: Class "A" not found', ""],
    ["make", "cc -c a.c", "a.c:1:10: fatal error: zlib.h: No such file or directory", "make: *** [all] Error 1"],
    ["swift build", "Building for debugging...", "Sources/A.swift:3:8: error: no such module 'B'", ""],
    ["acmectl exec web check", "", 'service "web" is not running', ""],
    ["acmectl plugin update", "Checking for updates", '✘ Failed to update plugin "a"', ""],
    ["quarto render", "a\nb\nc\nd\ne", "Error in loadNamespace(x) : there is no package called 'knitr'", "R 4.2"],
    ["shellcheck a.sh", "In a.sh line 5:", "^-- SC1091 (info): Not following: lib.sh", ""],
    ["fvm flutter test", "", "test/a_test.dart:9:7: Error: No named parameter with the name 'memo'.", "00:00 +0 -1"],
    ["cargo fetch", "", "Could not connect to server", ""],
    ["git push", "", "fatal: The current branch a has no upstream branch.", "To push the current branch, use"],
  ])("%s: %#", (command, before, telling, after) => {
    const [step] = ran(`${command} 2>&1 | tail -20`, [before, telling, after].join("\n"));
    expect(step).toMatchObject({ text: command, outcome: "failed" });
    expect(step.errors[0]).toBe(telling.replace("sh: 1: ", ""));
  });
});

test.each([
  [
    "* What went wrong:\nA plugin failed.\n> Failed to apply it.\n   > It requires Java 17.\n\nBUILD FAILED in 1s",
    "* What went wrong: It requires Java 17.",
  ],
  [
    "Encountered an error:\nCompilation Error\n  2 packages are not there.",
    "Compilation Error: 2 packages are not there.",
  ],
])("a heading is completed by the innermost reason under it: %#", (output, error) => {
  expect(failed("./build", output)[0].errors[0]).toBe(error);
});

describe("what only looks like a failure is none", () => {
  test.each([
    ["a warning", "npm publish | tail", "npm warn publish errors corrected\nwarning: unused import\n+ a@1.0.0"],
    ["a linter's warnings", "npx eslint . | tail", "3:1 warning no error handler\n✖ 1 problem (0 errors, 1 warning)"],
    ["errors that passing tests provoke", "go test ./... | tail", "Error: no such file\nPASS\nok  \ta\t0.1s"],
    [
      "the names of passing tests",
      "cargo test | tail",
      "test error::fails ... ok\ntest result: ok. 1 passed; 0 failed",
    ],
    ["somebody else's log", "gh run view 7 --log-failed | tail", "build\nerror: boom\n--- FAIL: TestA (0.1s)"],
    ["a file shown beside it", "./gen.sh; cat old.log", "done\nerror: boom\nFAIL"],
    ["a file shown before it", "cat old.log; ./gen.sh | tail", "error: boom\ndone"],
    ["a setback that was got over", "./gen.sh | tail", "Could not find a cache, starting anew\ndone"],
    ["a few words of a finding", "php -l a.php | tail", "No syntax errors detected in a.php"],
    ["a commit's subject", "git commit -m x | tail", "[main 2564804] Handle a file that cannot be read"],
    ["a warning in few words", "acmectl install | tail", "acmectl WARN failed to parse the cache"],
    ["a complaint before the result", "npm install | tail", "husky - .git can't be found\nadded 312 packages in 4s"],
    ["a measured error", "python train.py | tail", "Test error 0.031\nSaved model.pt"],
    ["another system's commit", "jj commit -m x | tail", "Parent commit: def Fix crash when file not found"],
    ["a diff", "git diff | head", "diff --git a/a b/a\nerror: boom"],
    ["an unmasked exit code of 0", "npm test", "error: boom"],
    ["an echoed exit code of 0", 'npm test; echo "exit $?"', "error: boom\nexit 0"],
  ])("%s", (_, command, output) => {
    expect(outcomes(ran(command, output))).toBe("ok");
  });

  test("a search that finds nothing", () => {
    expect(outcomes(failed("npm run lint 2>&1 | grep error", ""))).toBe("ok");
    expect(outcomes(failed("git diff --quiet", ""))).toBe("ok");
  });

  test("looking around and asking for help leave no step", () => {
    expect(stepsOf(asked().fail("cat a.txt", "cat: a.txt: No such file").run("npm publish --help", "error"))).toEqual(
      [],
    );
  });
});

describe("in a compound call", () => {
  test.each([
    [
      "git add a && git commit -m x && git push",
      "fatal: pathspec 'a' did not match any files",
      "failed unknown unknown",
    ],
    ["git add a && git commit -m x && git push", "[main 1234567] x\n! [rejected] main -> main", "ok ok failed"],
    ["npm run lint && npm test && npm run build", "> a@1 lint\n> a@1 test\nError: boom", "ok failed unknown"],
    ["cargo fmt && cargo clippy && cargo test", "error[E0308]: mismatched types", "ok failed unknown"],
    ["cargo fmt && cargo clippy && cargo test", "test result: FAILED. 1 passed; 1 failed", "ok ok failed"],
    ["mkdir out && protoc a.proto && make", "bash: protoc: command not found", "ok failed unknown"],
    ["./a.sh && echo --- && ./b.sh && echo --- && ./c.sh", "---\nerror: boom", "ok failed unknown"],
    ["make lint | tail -1 && make install", "error: cannot write /opt", "ok failed"],
    ["cd gone && npm test", "(eval):cd:1: no such file or directory: gone", "unknown"],
    ["ls gone && npm test", "ls: gone: No such file or directory", "unknown"],
  ])("%s, with %j, the blame falls rightly", (command, output, expected) => {
    expect(outcomes(failed(command, output))).toBe(expected);
  });

  test("an echoed exit code tells a failure that printed nothing", () => {
    expect(outcomes(ran('make > /tmp/log 2>&1; echo "exit: $?"; ./pack.sh', "exit: 2"))).toBe("failed ok");
  });

  test("a fallback runs only after a failure", () => {
    expect(outcomes(ran("pnpm install || npm install", "done"))).toBe("ok unknown");
    expect(outcomes(ran("pnpm install || npm install", "zsh: command not found: pnpm\ndone"))).toBe("failed ok");
  });

  test("steps keep their folder and are marked as chained", () => {
    expect(ran("cd web && npm ci && npm test")).toEqual([
      { kind: "shell", text: "npm ci", outcome: "ok", folder: "web" },
      { kind: "shell", text: "npm test", outcome: "ok", folder: "web", chained: true },
    ]);
  });
});

test("a runner's prefix and summary give way to the cause", () => {
  const output = [
    "web:test: (fail) cart > adds",
    "web:test: \u001b[31merror\u001b[0m: Cannot find module '/home/dev/shop/lib/a'",
    'error: script "test" exited with code 1',
  ];
  expect(failed("bun run test", output.join("\n"))[0].errors).toEqual([
    "error: Cannot find module 'lib/a'",
    "(fail) cart > adds",
  ]);
});

test("a person's or a hook's no is a refusal, and only a hook's words are kept", () => {
  const session = asked().refuse("git push").refuse("git add a && git commit -m x", "Run the checks first.");
  const steps = stepsOf(session.refuse("rm -rf a", "Hook PreToolUse:Bash denied this tool"));
  expect(outcomes(steps)).toBe("refused refused refused refused");
  expect(steps.map(({ errors }) => errors?.[0])).toEqual([
    undefined,
    ...Array(2).fill("Run the checks first."),
    undefined,
  ]);
});

test("the agent's own tool errors leave no step", () => {
  const slip = (content) => ({ content, isError: true });
  const session = asked()
    .tool("Edit", { file_path: "a.ts" }, slip("Found 2 matches of the string to replace"))
    .tool("Bash", { command: "npm test" }, slip("<tool_use_error>Sibling tool call errored</tool_use_error>"));
  expect(stepsOf(session)).toEqual([]);
});

test("a command that was interrupted or sent to the background has no result", () => {
  const session = asked().run("npm run dev", "Command running in background with ID: b1").fail("npm test", "", 130);
  expect(outcomes(stepsOf(session.tool("Bash", { command: "make" })))).toBe("unknown unknown unknown");
});

test("a program's few words before its runner's summary are kept, and a count is not", () => {
  const errorsAfter = (reason) => failed("make docs", `${reason}\nmake: *** [docs] Error 1`, 2)[0].errors;
  expect(errorsAfter("the theme wants a newer pandoc")).toEqual([
    "the theme wants a newer pandoc",
    "make: *** [docs] Error 1",
  ]);
  expect(errorsAfter("Wrote 12 pages")).toEqual(["make: *** [docs] Error 1"]);
});

test("an error in JSON is kept by its message, however far into the line that stands", () => {
  const output = JSON.stringify({ errors: [{ path: Array(40).fill("stock"), message: 'No warehouse named "east"' }] });
  expect(failed("acmectl stock sync", output)[0].errors).toEqual(['No warehouse named "east"']);
});
