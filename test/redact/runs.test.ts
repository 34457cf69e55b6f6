import * as fc from "fast-check";
import { expect, test } from "vitest";
import { alphabetOf, hasRun } from "../../src/redact/runs.ts";

test("a run is found exactly where a regular expression finds one", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "7", "Z", " ", "é"), maxLength: 40 });
  await fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 9 }), (text, length) => {
      expect(hasRun(text, alphabetOf(/\w/), length)).toBe(new RegExp(`\\w{${length}}`).test(text));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
