import { expect, test } from "vitest";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";

const [DRAFT, SKILL] = ["drafts/tidy.md", "skills/tidy/SKILL.md"];
const reject = (text) => text.replace("status: draft", "status: rejected");

/** A machine, and the draft tidy as an editor has it open. */
function opened(options = {}) {
  const m = machine();
  addDraft(m, "tidy", { status: "draft", more: "\n## Pitfalls\n- Mind the cat.\n", ...options });
  return { m, buffer: m.read(DRAFT) };
}

test.each([
  ["promoted", [["curate"]]],
  ["renamed", [["rename", "tidy", "sweep"]]],
  ["promoted and renamed", [["curate"], ["rename", "tidy", "sweep"]]],
])("a rejection that is saved after the draft was %s takes it out of use, with the words beside it", (_, commands) => {
  const { m, buffer } = opened();
  for (const command of commands) m.run(...command);
  m.write(DRAFT, `${reject(buffer)}\nToo broad.\n`);
  m.run("curate");
  expect([m.list("skills"), m.list("drafts"), m.list(".live")].flat().filter((name) => name[0] !== ".")).toEqual([]);
  expect(m.git("grep", "-l", "Too broad.")).toMatch(/^archive\//);
});

test("a late rejection is one decision, which undo takes back", () => {
  const { m, buffer } = opened();
  m.run("curate");
  m.write(DRAFT, reject(buffer));
  m.run("undo", "tidy", "--yes");
  m.run("curate");
  expect([m.list("skills"), m.list("drafts"), m.list("archive")]).toEqual([["tidy"], [], []]);
});

test.each([false, true])(
  "a rejection after a merge takes out what the merge added (promoted first: %s)",
  (isPromoted) => {
    const { m, buffer } = opened();
    addDraft(m, "mop");
    m.run("promote", "mop", ...(isPromoted ? ["tidy"] : []));
    const before = m.read("skills/mop/SKILL.md");
    m.run("merge", "tidy", "mop");
    expect(m.read("skills/mop/SKILL.md")).toContain("Mind the cat.");
    m.write(DRAFT, reject(buffer));
    m.run("curate");
    expect([m.read(".live/mop/SKILL.md"), m.list("drafts")]).toEqual([before, []]);
  },
);

test("words that are saved after the promotion reach the skill, and those that clash wait as a draft", () => {
  const { m, buffer } = opened();
  m.run("curate");
  m.write(SKILL, m.read(SKILL).replace("# Title", "# Tidy"));
  m.run("curate");
  m.write(DRAFT, buffer.replace("the cat", "the dog"));
  m.run("curate");
  expect(m.read(SKILL)).toMatch(/# Tidy.*the dog/s);
  expect(m.list("drafts")).toEqual([]);
  m.write(DRAFT, buffer.replace("# Title", "# Sweep"));
  expect(m.run("curate")).toContain("clashes with a later change");
  expect(m.read(SKILL)).toMatch(/# Tidy.*the dog/s);
  expect(m.read("drafts/tidy-saved.md")).toContain("# Sweep");
});

test("a skill that is saved under its old name is not doubled, and one that was dismissed stays out of use", () => {
  const { m } = opened();
  m.run("curate");
  const buffer = m.read(SKILL);
  m.run("rename", "tidy", "sweep");
  m.write(SKILL, buffer.replace("the cat", "the dog"));
  m.run("curate");
  expect(m.list("skills")).toEqual(["sweep"]);
  const renamed = m.read("skills/sweep/SKILL.md");
  expect(renamed).toMatch(/name: sweep.*the dog/s);
  m.run("dismiss", "sweep");
  m.write("skills/sweep/SKILL.md", `${renamed}\nAnd the bird.\n`);
  m.run("curate");
  expect(m.list("skills")).toEqual([]);
  expect(m.read("drafts/sweep-saved.md")).toContain("And the bird.");
});

test("a status of rejected in a skill takes it out of use", () => {
  const { m } = opened();
  m.run("curate");
  m.write(SKILL, m.read(SKILL).replace("status: active", "status: rejected"));
  m.run("curate");
  expect([m.list("skills"), m.list("archive")]).toEqual([[], ["tidy"]]);
});
