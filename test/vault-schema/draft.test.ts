import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseDraft } from "../../vault-schema/draft.ts";
import { writeFrontMatter } from "../../vault-schema/front-matter.ts";
import { heading, list, paragraph, section } from "../../vault-schema/markdown.ts";
import { writeMinedDraft } from "../../vault-schema/mined-draft.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";

const SEEDED = { seed: 20270101, numRuns: 300 };
const MARKS = [
  "---",
  "\n---\n",
  ": ",
  " #",
  "## Evidence",
  "```",
  "`",
  "[[a]]",
  "<b>",
  "|",
  "~",
  "'",
  '"',
  "\\",
  "- ",
  "*",
  "&",
  "yes",
  "1e3",
];
const hostile = fc
  .array(fc.oneof(fc.constantFrom(...MARKS), fc.string({ unit: "grapheme", maxLength: 6 })), {
    minLength: 1,
    maxLength: 8,
  })
  .map((parts) => parts.join(""));
const line = hostile.map((text) => text.replace(/\s+/g, " ").trim()).filter(Boolean);

describe("the round trip", () => {
  test("any text survives front matter, and never ends it early", async () => {
    await fc.assert(
      fc.property(hostile.filter(Boolean), fc.array(hostile, { minLength: 1 }), (description, items) => {
        const text = writeFrontMatter({ description, items });
        expect({ ...parseNote("a.md", text).data }).toEqual({ description, items });
        expect(text.split("---")).toHaveLength(3);
      }),
      SEEDED,
    );
  });

  test("a mined draft reads back as it was written, untouched, whatever its text imitates", async () => {
    await fc.assert(
      fc.property(line, line, line, line, (description, title, step, label) => {
        const runs = [{ path: "ledger/shop/2026-12/a-0123456789ab.md", label, steps: [2, 1] }];
        const body = [heading(1, title), ...section("Procedure", list([paragraph(step)], { ordered: true }))];
        const counts = { confidence: 88, occurrences: 4, projects: ["shop"], category: "repeated-workflow" };
        const finding = {
          ...counts,
          description,
          body,
          runs,
          evidence: [paragraph(step)],
          signature: [step],
          origin: "mined",
        };
        const identity = { id: "12e456789012", name: "a", generatedAt: "2027-01-01T09:00:00Z" };
        const draft = parseDraft(
          "drafts/a.md",
          writeMinedDraft({ ...finding, requires: [], sourceSession: "s" }, identity, []),
        );
        expect(draft).toMatchObject({ ...counts, ...identity, description, title, runs, pattern: [step] });
        expect(draft.passages.map(({ role, prose }) => [role, prose.trim()])).toEqual([["procedure", step]]);
        expect(draft.edited).toEqual({ text: false, evidence: false, confidence: false });
      }),
      SEEDED,
    );
  });

  test("setting a field changes nothing else in a person's file", async () => {
    await fc.assert(
      fc.property(hostile, fc.constantFrom("\n", "\r\n"), fc.constantFrom("", "\ufeff", "\n"), (prose, eol, lead) => {
        const file = (count) =>
          `${lead}---\n# mine\nname:   a\noccurrences: ${count} # so far\n---\n${prose}`.replace(/\r?\n|\r/g, eol);
        expect(editNote(parseNote("a.md", file(1)), { occurrences: 22 })).toBe(file(22));
      }),
      SEEDED,
    );
  });
});

describe("files as people save them", () => {
  const CLEAN =
    '---\nname: tidy-up\ndescription: "Tidy: fix #12"\nconfidence: 85\nstatus: approved\ngenerated_at: 2027-01-01T00:00:00Z\n---\n# Tidy\n## Procedure\n1. `make`\n';

  test.each([
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["a byte order mark", `\ufeff${CLEAN}`],
    ["a blank first line", `\n${CLEAN}`],
    ["capitals", CLEAN.replace("status: approved", "Status: Approved").replace("tidy-up", "Tidy Up")],
    ["a quoted number", CLEAN.replace("85", '"85"')],
    ["a per cent sign", CLEAN.replace("85", "85%")],
    ["a date without a time", CLEAN.replace("T00:00:00Z", "")],
    ["a date in words", CLEAN.replace("2027-01-01T00:00:00Z", "1 January 2027")],
    ["an unquoted colon and hash", CLEAN.replaceAll('"', "")],
    ["indented fields", CLEAN.replace(/^(?=\w+: )/gm, "  ")],
    ["spaces after the dashes", CLEAN.replaceAll("---", "--- ")],
  ])("%s makes no difference", (_, text) => {
    expect(parseDraft("drafts/a.md", text)).toEqual({ ...parseDraft("drafts/a.md", CLEAN), text });
  });

  test.each([
    [CLEAN.replace("85", "0.85"), "a.md:4: `confidence` looks like a fraction"],
    [
      CLEAN.replace("2027-01-01T00:00:00Z", "01/02/2027"),
      "a.md:6: `generated_at` should be a date with the year first",
    ],
    [CLEAN.replace("approved", "aproved"), "a.md:5: `status` should be one of draft, approved, rejected"],
    [CLEAN.replace("confidence: 85", "Status: rejected"), "a.md:5: `status` is set twice"],
    [CLEAN.replace(/description.*\n/, ""), "`description` is missing"],
    [CLEAN.replace("\n---\n", "\n"), "a.md:1: the front matter is never closed"],
    [`${CLEAN}${">".repeat(5000)} deep`, "a.md:11: lists, quotes or emphasis are nested over 50 deep"],
    ["---\n{name: a, description: b}\n---\n", "a.md:2: write each field on a line of its own"],
    [CLEAN.replace("\n---\n", "\nx: &a b\nlicense: *a\n---\n"), "a.md:8: a value begins with *"],
    [CLEAN + "x".repeat(2 ** 20), "over 256 KB"],
  ])("an unclear file gets its line and cause (%#)", (text, message) => {
    expect(() => parseDraft("drafts/a.md", text)).toThrow(message);
  });
});
