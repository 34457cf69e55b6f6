import { expect, test } from "vitest";
import { addDraft } from "../support/drafts.ts";
import { answering } from "../support/fake-agent.ts";
import { machine } from "../support/machine.ts";
import { minedMachine } from "../support/mined.ts";

const oneOff = (draft) => ({ draft, verdict: "one-off", reason: "It was one migration." });

test("a one-off job is parked with its reason, stays parked at the next scan, and can be restored for good", () => {
  const box = minedMachine();
  addDraft(box, "ship", { confidence: 20 });
  addDraft(box, "unjudged", { confidence: 10 });
  addDraft(box, "decided", { status: "approved" });
  const verdicts = [oneOff(1), { draft: 2, verdict: "Method", reason: "It recurs." }];
  const call = answering(box, `Sure [see below]:\n\`\`\`json\n${JSON.stringify(verdicts)}\n\`\`\``);
  expect(box.json("sift", "--yes").map(({ name, action }) => [name, action])).toEqual([
    [box.name, "park"],
    ["ship", "keep"],
    ["unjudged", "keep"],
  ]);
  expect(call().prompt).not.toContain("decided");
  box.run("scan");
  expect(box.has(box.path)).toBe(false);
  expect(box.read(`archive/${box.name}.md`)).toMatch(/archived_as: parked[\s\S]*one migration/);
  box.run("restore", box.name);
  expect(box.has(box.path)).toBe(true);
  expect(box.run("sift", "--dry-run")).not.toContain(box.name);
});

test("a garbled answer, or one about a draft that was not sent, parks nothing", () => {
  const box = machine();
  addDraft(box, "ship");
  for (const answer of ["All of them.", [oneOff(1), oneOff(2)], [oneOff(1), oneOff(1)], [{ draft: 1, verdict: "?" }]]) {
    answering(box, JSON.stringify(answer));
    expect(box.attempt(["sift", "--yes"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("nothing was parked"),
    });
  }
  expect(box.list("drafts")).toEqual(["ship.md"]);
});

test("with no drafts the agent is not called", () => {
  const box = machine();
  const call = answering(box, "[]");
  expect(box.run("sift", "--yes")).toContain("no draft");
  expect(call()).toBeUndefined();
});
