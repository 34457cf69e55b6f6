// Runs once around all test files, and gives them a folder for the bytecode of the build under test.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), "wellworn-code-"));
  process.env.WELLWORN_TEST_CODE_CACHE = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
