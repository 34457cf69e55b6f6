import { expect, test } from "vitest";
import { lastApproval } from "../../src/vault/approvals.ts";
import { deletedEpisodes } from "../../src/vault/ledger-history.ts";
import { readLog } from "../../src/vault/log.ts";
import { personsLines } from "../../src/vault/persons-lines.ts";
import { readSkillRevisions } from "../../src/vault/skill-log.ts";
import { openVault } from "../../src/vault/vault.ts";
import { writeVault } from "../../src/vault/writer.ts";
import { write } from "../../vault-schema/change.ts";
import { machine } from "../support/machine.ts";

const SKILL = "skills/ship/SKILL.md";

async function newVault() {
  const m = machine();
  const vault = await openVault(m.vault);
  /** Commits any edits on disk, and then the file. */
  const commit = (message, path, text) =>
    writeVault(vault, (writer) => writer.commit([{ ...message, changes: [write(path, text)] }]));
  const decide = (kind, by, text, summary = "ship") =>
    commit({ kind, summary, body: "A reason.", decision: { by, id: "abc", editedPaths: [] } }, SKILL, text);
  return { m, vault, commit, decide };
}

test("a commit is read back as it was written", async () => {
  const { m, commit } = await newVault();
  const decision = { by: "agent", id: "abc", editedPaths: ["drafts/a b.md", "drafts/c.md"] };
  await commit(
    { kind: "new", summary: "ship", body: "Decided-By: person", decision },
    "drafts/a: b.md",
    "one\n\ntwo\n",
  );
  expect(readLog(m.vault, { kind: "new", withLines: true })).toMatchObject([
    {
      subject: "new: ship",
      decision,
      byPerson: false,
      files: [{ path: "drafts/a: b.md", status: "A" }],
      addedLines: ["one", "", "two"],
    },
  ]);
});

test("an edit by hand, a person's decision and the curator's work are told apart", async () => {
  const { m, decide } = await newVault();
  await decide("promote", "curator", "1\n");
  m.write(SKILL, "2\n");
  await decide("edit", "person", "3\n", "a name with spaces");
  m.git("revert", "--no-edit", "HEAD");
  const log = readLog(m.vault, { paths: [SKILL], options: ["--reverse"] });
  expect(log.map(({ kind, byHand, byPerson }) => [kind, byHand, byPerson])).toEqual([
    ["promote", false, false],
    ["edit", true, true],
    ["edit", false, true],
    ["revert", true, true],
  ]);
});

test("a person's own commit is an edit, whatever its subject begins with", async () => {
  const { m, vault, commit, decide } = await newVault();
  await decide("promote", "curator", "1\n");
  m.write(SKILL, "2\n");
  m.git("commit", "-am", "hot fix for a typo");
  expect(lastApproval(readSkillRevisions(vault), "ship")).toMatchObject({ kind: "edit" });

  for (const id of ["aaaaaaaaaaaa", "bbbbbbbbbbbb"])
    await commit({ kind: "scan", summary: "1 new episode" }, `ledger/shop/2026-01/01-${id}.md`, id);
  m.git("rm", "ledger/shop/2026-01/01-aaaaaaaaaaaa.md");
  m.git("commit", "-m", "scan: drop what it should not have kept");
  expect(deletedEpisodes(m.vault)).toEqual(["aaaaaaaaaaaa"]);
});

test("a person's lines are followed through a rename", async () => {
  const { m, vault, decide } = await newVault();
  await decide("promote", "curator", "mined\n");
  m.write(SKILL, "mined\nmine\n");
  await decide("merge", "curator", "mined\nmine\nmerged\n");
  m.git("mv", "skills/ship", "skills/sail");
  m.git("commit", "-m", "Rename it");
  expect(personsLines(vault, "skills/sail/SKILL.md")).toEqual(["mine"]);
});
