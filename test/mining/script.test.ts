import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mine, sessions } from "./ledger.ts";

const NAMES = ["cart", "tax", "stock", "email"];
const scriptFor = (linesOf) =>
  mine(sessions(4, (day) => linesOf(NAMES[day])))[0].body.find(({ type }) => type === "code")?.value;
const pipeline = (name) => [
  `acmegen tenant generate ${name} --scope @shop/core`,
  `[seeds] acmegen fixtures render --tenant=${name}`,
];

function saved(script) {
  const folder = mkdtempSync(join(tmpdir(), "script-"));
  mkdirSync(join(folder, "seeds"));
  writeFileSync(join(folder, "run.sh"), `${script}\n`);
  writeFileSync(join(folder, "acmegen"), "#!/bin/sh\nprintf '[%s]' \"$@\"; echo\n", { mode: 0o755 });
  return { cwd: folder, env: { PATH: `${folder}:${process.env.PATH}` }, encoding: "utf8" };
}

test("the script passes its arguments on as they are, and asks for a missing one", () => {
  const options = saved(scriptFor(pipeline));
  const value = "a b; $(id) *";
  expect(execFileSync("sh", ["run.sh", value], options)).toBe(
    `[tenant][generate][${value}][--scope][@shop/core]\n[fixtures][render][--tenant=${value}]\n`,
  );
  expect(spawnSync("sh", ["run.sh"], options)).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("usage: run.sh TENANT"),
  });
});

// CI installs shellcheck, so there its absence is a failure.
const mayBeSkipped = !process.env.CI && spawnSync("shellcheck", ["--version"]).error;

test.skipIf(mayBeSkipped)("the script is clean under shellcheck", () => {
  expect(spawnSync("shellcheck", ["run.sh"], saved(scriptFor(pipeline)))).toMatchObject({ status: 0, stdout: "" });
});

test.each([
  ["a risk", () => "git reset --hard origin/main"],
  ["a program that nothing shows to be harmless", (name) => `acme tenant adopt ${name}`],
  ["a push", () => "git push"],
  ["text to write", (name) => `git commit -m "Add ${name}"`],
  ["an MCP call", () => "mcp linear/update_issue"],
])("a workflow with %s gets no script", (_, lastStep) => {
  expect(scriptFor((name) => ["> Onboard the tenant", ...pipeline(name), lastStep(name)])).toBeUndefined();
});
