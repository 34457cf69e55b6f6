// Runs before every test file: no test may see the real home, or an agent's variables.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const outside = tmpdir();
const scratch = realpathSync(mkdtempSync(join(process.env.WELLWORN_TEST_TMPDIR ?? outside, "wellworn-test-")));
for (const name of Object.keys(process.env)) {
  if (!/^(PATH|CI|CHROMIUM|FIREFOX|NODE_ENV|VITEST.*|WELLWORN_TEST_.*)$/.test(name)) delete process.env[name];
}
Object.assign(process.env, { HOME: scratch, TMPDIR: scratch, TZ: "UTC" });
afterAll(() => {
  // The next file may run in this process.
  process.env.TMPDIR = outside;
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
