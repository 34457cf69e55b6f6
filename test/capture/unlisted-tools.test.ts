// Failures of tools that no table knows, where a pipe hides the exit code.
import { expect, test } from "vitest";
import { stepsOf } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const PROGRESS = Array.from({ length: 12 }, (_, part) => `reading part ${part}`).join("\n");
const piped = (output, command = "acme build") =>
  stepsOf(transcript().prompt("check the build").run(`${command} 2>&1 | tail -30`, `${PROGRESS}\n${output}`)).at(-1);

test.each([
  ["counts its errors", "FOUND 4 ERRORS IN 2 FILES\nSee the report for more"],
  ["counts its failures", "[ FAIL 2 | SKIP 0 | PASS 31 ]"],
  ["says how it ended", "the font has no such glyph\nExecution halted"],
  ["calls itself an error", "!  ==> Fatal error occurred, no output file produced"],
  ["ends with what it could not do", "listen tcp :4000: bind: address already in use"],
])("a long output that %s is a failure", (_, output) => {
  expect(piped(output)).toMatchObject({ outcome: "failed", errors: expect.arrayContaining([expect.any(String)]) });
});

test.each([
  "A TOTAL OF 4 ERRORS WERE FIXED",
  "[OK] Baseline generated with 42 errors.",
  "locks the account after 3 failed attempts",
  "└ ○ /payment-failed",
  "web-1 exited with code 143",
  "[ FAIL 0 | SKIP 0 | PASS 31 ]",
  "the upload had 1 error, retrying\nall parts succeeded",
  "could not reach the cache\nwrote out/site.zip",
  "ERROR while reading a draft\nwrote a\nwrote b\nwrote c\nwrote d",
])("%j is none", (output) => expect(piped(output).outcome).toBe("ok"));

test("the closing lines are those of the last command of a chain", () => {
  expect(piped("Execution halted", "acme prepare && acme build")).toMatchObject({
    text: "acme build",
    outcome: "failed",
  });
});

test.each([
  ["LoadError:\n  cannot load such file -- money\n1 failure", "LoadError: cannot load such file -- money"],
  ["E7 Runtime error\n\nno style of that name\nAborted", "E7 Runtime error: no style of that name"],
  ["FAILED CartTest > adds\nThe session store is not set up.\n1 failed", "The session store is not set up."],
])("the line under a heading or a test's name is kept: %j", (output, line) => {
  expect(piped(output, "npm test").errors).toContain(line);
});

test("the reason under a test's name is kept whole where it is wrapped", () => {
  const output =
    "FAIL a.test.ts\n● db › opens\nThe module that it loads\nwas built for another version.\nTests: 1 failed";
  expect(piped(output, "npm test").errors[0]).toBe("The module that it loads was built for another version.");
});

test("a short output that no sign fits keeps its first line, and not only the advice at its end", () => {
  const output = "This version of PHP is too new.\nCurrent version: 9.1\nPlease report such cases on the tracker.";
  const [step] = stepsOf(transcript().prompt("fix the style").fail("acme fix", output));
  expect(step.errors).toContain("This version of PHP is too new.");
});

test("a closing look at the working tree does not hide the failure before it", () => {
  const call = transcript()
    .prompt("lint it")
    .run("acme lint | tail; git status --short", "Unknown profile: lint\n M a.py");
  expect(stepsOf(call)[0]).toMatchObject({ outcome: "failed", errors: ["Unknown profile: lint"] });
});

test("a runner that sums up first has its reason on the next line", () => {
  const [step] = stepsOf(
    transcript().prompt("migrate").fail("rake x", "rake aborted!\nDon't know how to build task 'x'"),
  );
  expect(step.errors[0]).toBe("Don't know how to build task 'x'");
});

test("a message that was wrapped is quoted with its next line", () => {
  const { errors } = piped(
    "Error: The module 'node_modules/better-db/build/Release/db.node'\nwas compiled against a different version",
    "node app.js",
  );
  expect(errors).toEqual([expect.stringMatching(/db.node' was compiled against a different version$/)]);
});

test("a formatter's verdict counts although it is printed as a warning", () => {
  const output = "[warn] src/a.ts\n[warn] Code style issues found in the above file.";
  expect(piped(output, "npx prettier --check .").outcome).toBe("failed");
});

test.each([
  ["npx jest cart", "No tests found, exiting with code 1", "Pattern: cart - 0 matches"],
  ["npx eslint . --ignore-path x", "Invalid option '--ignore-path'", "See the manual for details."],
])("`%s` has failed if its short output refuses, whatever advice follows", (command, reason, advice) => {
  const [step] = stepsOf(transcript().prompt("check it").run(`${command} 2>&1 | tail -30`, `${reason}\n${advice}`));
  expect(step).toMatchObject({ outcome: "failed", errors: [reason] });
});

test.each(["No issues found!", "No .env file found, using defaults", "No tests found, exiting with code 0"])(
  "a check that only prints “%s” has passed",
  (output) => {
    const [step] = stepsOf(transcript().prompt("check it").run("flutter analyze 2>&1 | tail -30", output));
    expect(step.outcome).toBe("ok");
  },
);
