import * as fc from "fast-check";
import { expect, test } from "vitest";
import { discoverWorkflows } from "../../src/mining/discover/cover.ts";
import { readProject } from "../../src/mining/project.ts";
import { sessions } from "./ledger.ts";

const STEPS = ["fetch", "merge", "commit", "push", "rebase"];

/** The sets of steps that are found, without their program's name. */
function setsFor(program, days) {
  const entries = sessions(days.length, (day) =>
    days[day].map((step) => (step === ">" ? "> next" : `${program} ${step}`)),
  );
  const found = discoverWorkflows(readProject(entries).lines.flat());
  return found.map(({ core, optional }) => [core, optional].map((keys) => keys.map((key) => key.replace(program, ""))));
}

test("renaming a program changes no discovered set", () => {
  const day = fc.array(fc.constantFrom(...STEPS, ">"), { minLength: 2, maxLength: 10 });
  let found = 0;
  fc.assert(
    fc.property(fc.array(day, { minLength: 4, maxLength: 12 }), fc.constantFrom("hg", "zork", "aaa"), (days, other) => {
      const known = setsFor("git", days);
      found += known.length;
      expect(setsFor(other, days)).toEqual(known);
    }),
  );
  expect(found).toBeGreaterThan(20);
});
