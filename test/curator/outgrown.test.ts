import { expect, test } from "vitest";
import { addDraft, commitAsCurator } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

const EARLIER = "Confidence 91: support 25/30, consistency 20/20, success 10/10, recency 10/10, specificity 26/30.";

/** A mined skill of a project whose ledger bears out no pattern. */
function withUnfoundSkill(account, fields = {}) {
  const m = machine();
  addDraft(m, "assets", { origin: "mined", project: "shop", ...fields });
  m.run("curate");
  m.write("skills/assets/EVIDENCE.md", `${m.read("skills/assets/EVIDENCE.md")}\n${account}\n`);
  commitAsCurator(m, "merge: assets");
  transcript({ folder: "/srv/shop" }).prompt("tidy up").run("make tidy").reply("Done.").save(m.home);
  return m;
}

test("a skill of the earlier rules that mining would not write is archived, and undo keeps it for good", () => {
  const m = withUnfoundSkill(EARLIER);
  m.run("scan");
  expect(m.list("skills")).toEqual([]);
  expect(m.json("log")[0]).toMatchObject({ action: "archive", by: "curator", name: "assets" });
  m.run("undo", "assets", "--yes");
  transcript({ folder: "/srv/shop" }).prompt("sweep").run("make sweep").reply("Done.").save(m.home);
  m.run("scan");
  expect(m.list("skills")).toEqual(["assets"]);
});

test.each([
  ["the person approved", EARLIER, { status: "approved" }, () => {}],
  [
    "the person edited",
    EARLIER,
    {},
    (m) => m.write("skills/assets/SKILL.md", `${m.read("skills/assets/SKILL.md")}\nMind.\n`),
  ],
  ["today's rules wrote", "Confidence 91: support 20/20, news 20/25.", {}, () => {}],
])("a skill that %s stays", (_, account, fields, touch) => {
  const m = withUnfoundSkill(account, fields);
  touch(m);
  m.run("scan");
  expect(m.list("skills")).toEqual(["assets"]);
});
