import { expect, test } from "vitest";
import { coverageOf } from "../../scripts/replay/coverage.ts";
import { sessions } from "./ledger.ts";

test("the replay covers later work with what was learned earlier, and with nothing learned later", () => {
  const early = ["> refresh the search index", "acmectl cache clear", "acmectl index rebuild"];
  const stumble = ["> test", "mix test => database is not running", "docker compose up -d db", "mix test"];
  const late = ["> onboard a tenant", "acmectl tenant create acme", "acmectl tenant verify acme"];
  expect(coverageOf(sessions(10, (day) => [...early, ...stumble, ...(day >= 6 ? late : [])]))).toMatchObject({
    sessions: 10,
    runs: 8,
    runsCovered: 4,
    // The second session meets the error again, and only the third can be told.
    failures: 9,
    curable: 9,
    warned: 8,
    linesTried: 1,
    linesBorneOut: 1,
  });
});
