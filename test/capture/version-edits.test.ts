import { expect, test } from "vitest";
import { versionEditOf } from "../../src/capture/episodes/version-edits.ts";
import { replacementsIn } from "../../src/hosts/reading/replacements.ts";
import { readNote, writeNotes } from "../../vault-schema/ledger-step-notes.ts";
import { stepsOf } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const edit = (session, before, after) =>
  session.tool("Edit", { file_path: "app.json", old_string: before, new_string: after }, { content: "" });
const versionsOf = (...pairs) =>
  stepsOf(pairs.reduce((session, pair) => edit(session, ...pair), transcript().prompt("Cut it"))).map(
    ({ version }) => version,
  );

test.each([
  ['  "version": "1.4.0",', '  "version": "1.5.0",', "own"],
  ['name = "shop"\nversion = "0.9.1"', 'name = "shop"\nversion = "1.0.0-rc.1"', "own"],
  ['export const VERSION = "2.0.9";', 'export const VERSION = "2.0.10";', "own"],
  ['__version__ = "3.1.0"', '__version__ = "3.1.1"', "own"],
  ["Version: 0.1.0", "Version: 0.2.0", "own"],
  ["requests==2.31.0", "requests==2.32.3", "other"],
  ['serde = { version = "1.0.1" }', 'serde = { version = "1.0.2" }', "other"],
  ["ratio = 0.5", "ratio = 0.7", undefined],
  ["host = 10.0.0.1", "host = 10.0.0.2", undefined],
  ['"version": "1.4.0"', '"version": "1.5.0",\n"private": true', undefined],
])("%j to %j is a change of version: %s", (before, after, kind) => {
  expect(versionsOf([before, after])).toEqual([kind]);
});

test("it is not lost in another edit of the same file", () => {
  expect(versionsOf(["a", "b"], ["c", "d"], ["version: 1.0.0", "version: 1.0.1"])).toEqual([undefined, "own"]);
});

test.each([
  { oldString: "version: 1.0.0", newString: "version: 1.1.0" },
  { old_str: "version: 1.0.0", new_str: "version: 1.1.0" },
  { edits: [{ oldText: "version: 1.0.0", newText: "version: 1.1.0" }] },
  { input: "*** Begin Patch\n*** Update File: a.yml\n@@\n name: a\n-version: 1.0.0\n+version: 1.1.0\n*** End Patch" },
])("other hosts' edits are read too: %j", (input) => {
  expect(versionEditOf(replacementsIn(input), "a.yml")).toBe("own");
});

test("each file of a patch is judged by itself", () => {
  const patch = "*** Begin Patch\n*** Update File: a\n-v1.0.0\n+v1.1.0\n*** Update File: b\n-x\n+y\n*** End Patch";
  expect(["a", "b"].map((path) => versionEditOf(replacementsIn(patch), path))).toEqual(["other", undefined]);
});

test.each(["own", "other"])("the ledger keeps the kind %s, and nothing of the file", (version) => {
  const step = { kind: "edit", text: "app.json", outcome: "ok" };
  const notes = writeNotes({ ...step, version });
  expect(notes.map((note) => readNote(note, step))).toEqual([{ version }]);
});
