import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../lifecycle/shop.ts";
import { desk } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { saveSessions } from "../support/transcript.ts";

/** A connected machine with the live skill `pack`, whose one step is a script of the project. */
async function withSkill() {
  const m = desk();
  m.install();
  writeFiles(m.project, { "scripts/pack.sh": "" });
  saveSessions(m.home, 1, (session) => session.prompt("tidy the cart").edit("src/cart.ts"), { folder: m.project });
  m.run("scan");
  addDraft(m, "pack", { steps: ["./scripts/pack.sh"] });
  await m.start();
  return m;
}

test("a newly stale skill is named once, in its own project, and again after it was mended", async () => {
  const m = await withSkill();
  const said = async (input) => (await m.start(input))?.systemMessage;
  const blog = m.addProject("blog");
  rmSync(join(m.project, "scripts/pack.sh"));
  await m.start({ cwd: blog });
  expect(await said({ cwd: blog })).toBeUndefined();
  expect(await said()).toMatch(/^Wellworn: pack is stale: .*scripts\/pack\.sh.* check pack\)\.$/);
  expect(await said()).toBeUndefined();

  writeFiles(m.project, { "scripts/pack.sh": "" });
  await m.start();
  rmSync(join(m.project, "scripts/pack.sh"));
  await m.start();
  expect(await said()).toContain("pack is stale");
});

test("a start with no draft to decide still trusts a skill that has earned it, and says so", async () => {
  const m = await withSkill();
  const use = (session) => session.prompt("pack it").skill("pack").run("./scripts/pack.sh").reply("Packed.");
  saveSessions(m.home, 3, use, { folder: m.project, at: new Date(Date.now() + 60_000) });
  expect(await m.start()).toBeUndefined();
  expect((await m.start()).systemMessage).toMatch(/^Wellworn: now trusts pack \(to undo: /);
  expect(await m.start()).toBeUndefined();
});
