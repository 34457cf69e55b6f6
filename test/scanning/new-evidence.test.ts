import { expect, test } from "vitest";
import { readHistory } from "../../src/capture/index.ts";
import { hasNewEvidence, keysBySession } from "../../src/scanning/new-evidence.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

function teaches(next, first = (session) => session) {
  const { home } = machine();
  const session = transcript().prompt("Fix the cart").edit("src/cart.ts").run("make test");
  const before = readHistory([first(session).reply("Fixed.").save(home)]);
  const other = transcript().prompt("Tidy up").run("make lint").edit("Makefile").reply("Tidy.").save(home);
  const after = readHistory([next(session).reply("Done.").save(home)]);
  return hasNewEvidence(before, after, async () => keysBySession([...readHistory([other]), ...after]));
}

test.each([
  ["talks", (s) => s.prompt("Why was it broken?")],
  ["looks around", (s) => s.prompt("Where is the total?").run("grep -rn total src").read("src/total.ts")],
  ["edits code and repeats a step", (s) => s.prompt("Now the total").edit("src/total.ts").run("make test")],
  ["takes a step that no other session has", (s) => s.prompt("Pack it").run("make pack")],
])("a turn that only %s teaches nothing", async (_, next) => {
  expect(await teaches(next)).toBe(false);
});

test.each([
  ["takes a step that only other sessions had taken", (s) => s.prompt("Lint it").run("make lint")],
  ["sees a known step fail", (s) => s.prompt("Again").fail("make test", "error: no database")],
  ["is refused a step", (s) => s.prompt("Again").refuse("make test")],
  ["edits the project's tasks", (s) => s.prompt("Drop the target").edit("Makefile")],
  ["loads a skill", (s) => s.prompt("Release it").skill("release")],
  ["states a wish", (s) => s.prompt("Use pnpm, not npm")],
  ["asks to have something remembered", (s) => s.prompt("Remember that the totals are in cents")],
  [
    "begins a task on another day",
    (s) =>
      s
        .wait(24 * 60)
        .prompt("Now rename the total")
        .edit("src/total.ts"),
  ],
])("a turn that %s may teach something", async (_, next) => {
  expect(await teaches(next)).toBe(true);
});

test("so may the pass that ends a failure, and the turn after a skill's load", async () => {
  const failed = (s) => s.fail("make test", "error: no database");
  expect(await teaches((s) => s.prompt("Try again").run("make test"), failed)).toBe(true);
  const loaded = (s) => s.skill("release");
  expect(await teaches((s) => s.prompt("That was wrong"), loaded)).toBe(true);
});
