import { expect, test } from "vitest";
import { versionEditOf } from "../../src/capture/episodes/version-edits.ts";
import { replacementsIn } from "../../src/hosts/reading/replacements.ts";
import { patchTool } from "../../src/hosts/reading/tools.ts";
import { readNote, writeNotes } from "../../vault-schema/ledger-step-notes.ts";
import { stepsOf } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const edit = (session, before, after) =>
  session.tool("Edit", { file_path: "app.json", old_string: before, new_string: after }, { content: "" });
const versionsOf = (...pairs) =>
  stepsOf(pairs.reduce((session, pair) => edit(session, ...pair), transcript().prompt("Cut it"))).map(
    ({ version }) => version && (version.isOwn ? "own" : "other"),
  );

test.each([
  ['  "version": "1.4.0",', '  "version": "1.5.0",', "own"],
  ['name = "shop"\nversion = "0.9.1"', 'name = "shop"\nversion = "1.0.0-rc.1"', "own"],
  ['export const VERSION = "2.0.9";', 'export const VERSION = "2.0.10";', "own"],
  ['__version__ = "3.1.0"', '__version__ = "3.1.1"', "own"],
  ["Version: 0.1.0", "Version: 0.2.0", "own"],
  ["requests==2.31.0", "requests==2.32.3", "other"],
  ['serde = { version = "1.0.1" }', 'serde = { version = "1.0.2" }', "other"],
  ["  - name: redis\n    version: 17.0.1", "  - name: redis\n    version: 17.1.0", "other"],
  ["<version>2.15.0</version>", "<version>2.16.0</version>", "other"],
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
])("other hosts' edits are read too: %j", (input) => {
  expect(versionEditOf(replacementsIn(input), "a.yml")).toEqual({ to: "1.1.0", isOwn: true });
});

test.each(["\n", "\r\n"])("each file of a patch is judged by itself, with lines that end in %j", (end) => {
  const patch = ["*** Begin Patch", "*** Update File: a", "-v1.0.0", "+v1.1.0", "*** Update File: b", "-x", "+y"];
  const { paths, replacements } = patchTool(patch.join(end));
  expect(paths.map((path) => versionEditOf(replacements(), path))).toEqual([{ to: "1.1.0", isOwn: false }, undefined]);
});

test.each([true, false])("the ledger keeps the new number, and whether it is the project's: %s", (isOwn) => {
  const [step, version] = [
    { kind: "edit", text: "app.json", outcome: "ok" },
    { to: "1.1.0", isOwn },
  ];
  expect(writeNotes({ ...step, version }).map((note) => readNote(note, step))).toEqual([{ version }]);
});
