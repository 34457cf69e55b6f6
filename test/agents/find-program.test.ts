import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findProgram } from "../../src/hosts/find-program.ts";

test("a program is found only if it can be run, and never in a relative folder of the PATH", () => {
  const folder = mkdtempSync(join(tmpdir(), "wellworn-path-"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  writeFileSync(join(folder, "tool"), "", { mode: 0o755 });
  writeFileSync(join(folder, "notes"), "", { mode: 0o644 });
  vi.stubEnv("PATH", `${folder}/`);
  expect([findProgram("tool"), findProgram("notes")]).toEqual([join(folder, "tool"), undefined]);
  vi.stubEnv("PATH", relative(process.cwd(), folder));
  expect(findProgram("tool")).toBeUndefined();
});
