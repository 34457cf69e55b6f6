import { expect, test } from "vitest";
import { skipDays } from "../support/connected.ts";
import { addDraft, curated } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { onlyDraft, saveReleases } from "../support/release.ts";
import { expectSound } from "./harness/outcome.ts";

test("promotions made while the clock was years ahead do not hold up later ones", () => {
  const m = machine();
  for (const name of ["one", "two", "three"]) addDraft(m, name, { generated_at: undefined });
  skipDays(m, 3000);
  expect(Object.values(curated(m))).toEqual(["promote", "promote", "promote"]);
  skipDays(m, 0);
  addDraft(m, "four");
  expect(curated(m)).toEqual({ four: "promote" });
  // The last decision is the last that was made, whatever its date.
  m.run("undo", "--yes");
  expect(m.list("skills")).toEqual(["one", "three", "two"]);
  expectSound(m);
});

test.each([3000, -9000])("a clock that jumps by %i days and back costs no entry and no draft", (days) => {
  const m = machine();
  saveReleases(m, 3);
  m.run("scan");
  const name = onlyDraft(m);
  skipDays(m, days);
  saveReleases(m, 1, { day: 10 });
  m.run("scan");
  skipDays(m, 2 * days + 6000);
  m.run("curate");
  skipDays(m, 0);
  saveReleases(m, 2, { day: 20 });
  m.run("scan");
  m.run("curate");
  expect(m.json("status").episodes).toBe(6);
  expect(m.list("skills")).toEqual([name]);
  expectSound(m);
});
