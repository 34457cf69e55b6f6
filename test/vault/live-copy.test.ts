import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copySkill } from "../../src/vault/live-copy.ts";
import { machine } from "../support/machine.ts";

/** A copy that still has a script which its skill has dropped. */
function outdatedCopy() {
  const m = machine();
  m.write("skill/SKILL.md", "# Deploy\n");
  m.write("skill/scripts/old/run.sh", "true\n");
  const [skill, copy] = [join(m.vault, "skill"), join(m.vault, "copy")];
  const written = copySkill(skill, copy, {});
  expect(m.has("copy/scripts/old/run.sh")).toBe(true);
  rmSync(join(skill, "scripts"), { recursive: true });
  return { m, copy, update: () => copySkill(skill, copy, written) };
}

test("an update that was killed after it removed a file leaves no empty folder", () => {
  const { m, copy, update } = outdatedCopy();
  rmSync(join(copy, "scripts/old/run.sh"));
  update();
  expect(m.has("copy/scripts")).toBe(false);
});

test("an empty folder behind a person's link stays", () => {
  const { m, copy, update } = outdatedCopy();
  rmSync(join(copy, "scripts"), { recursive: true });
  mkdirSync(join(m.vault, "mine/old"), { recursive: true });
  symlinkSync(join(m.vault, "mine"), join(copy, "scripts"));
  update();
  expect(m.has("mine/old")).toBe(true);
});
