import { expect, test } from "vitest";
import { mine, sessions } from "../mining/ledger.ts";

const TENANTS = ["cart", "tax", "stock", "email"];
const draftOf = (first) =>
  mine(sessions(4, (day) => [first(TENANTS[day]), "acmegen fixtures render --strict", "acmegen fixtures verify"]))[0];
const hasScript = ({ body }) => body.some(({ type }) => type === "code");

test("a draft in PowerShell says so, has no script for sh, and is for any platform", () => {
  const draft = draftOf((tenant) => `$env:TENANT='${tenant}'; acmegen schema generate`);
  expect(draft.text).toContain("Needs PowerShell");
  expect(draft.text).toMatch(/`\$env:TENANT="<[a-z-]+>"; acmegen schema generate`/);
  expect([hasScript(draft), draft.platforms]).toEqual([false, undefined]);
});

test.each([
  `cmd /c "set CI=1&& acmegen schema generate"`,
  `cmd /c 'set "CI=1" && acmegen schema generate'`,
  "$env:CI=1; acmegen schema generate",
])("a draft keeps %s whole", (text) => expect(draftOf(() => text).text).toContain(`\`${text}\``));

test("a draft with a step that needs Windows is for Windows alone", () => {
  const [there, anywhere] = ["acmegen.exe", "acmegen"].map((program) => draftOf(() => `${program} schema generate`));
  expect([hasScript(there), there.platforms]).toEqual([false, ["windows"]]);
  expect([hasScript(anywhere), anywhere.platforms]).toEqual([true, undefined]);
});
