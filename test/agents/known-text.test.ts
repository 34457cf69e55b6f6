import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { knownTextReader } from "../../src/agents/known-text.ts";

afterEach(() => vi.unstubAllEnvs());

test("instructions, commands and skills are read, and Wellworn's own skills are not", () => {
  const home = mkdtempSync(join(tmpdir(), "known-"));
  vi.stubEnv("HOME", home);
  const personal = [".claude/CLAUDE.md", ".codex/prompts/review.md", ".agents/skills/deploy/SKILL.md"];
  const project = [
    "shop/AGENTS.md",
    "shop/GEMINI.md",
    "shop/.claude/commands/ops/release.md",
    "shop/.gemini/commands/ship.toml",
  ];
  for (const path of [...personal, ...project, ".wellworn/.live/ours/SKILL.md", "shop/README.md"]) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), path);
  }
  symlinkSync(join(home, ".wellworn/.live/ours"), join(home, ".agents/skills/ours"));
  mkdirSync(join(home, "shop/CLAUDE.md"));

  const texts = (root) =>
    knownTextReader()(root)
      .map(({ text }) => text)
      .sort();
  expect(texts(join(home, "shop"))).toEqual([...personal, ...project].sort());
  const general = knownTextReader()(join(home, "shop")).filter((known) => known.general);
  expect(general.map(({ text }) => text).sort()).toEqual(personal.toSorted());
  expect(texts(undefined)).toEqual(personal.toSorted());
});
