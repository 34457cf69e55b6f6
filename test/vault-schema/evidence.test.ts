import { expect, test } from "vitest";
import { parseDraft } from "../../vault-schema/draft.ts";
import { readEvidence, writeEvidence } from "../../vault-schema/evidence.ts";
import { paragraph } from "../../vault-schema/markdown.ts";
import { parseNote } from "../../vault-schema/note.ts";

const RUN = "- [A run](../ledger/shop/2026-12/2026-12-30-a-run-0123456789ab.md): steps 1, 2\n";

function parse(body: string) {
  const { runs, passages } = parseDraft("drafts/a.md", `---\nname: a\ndescription: Do it.\n---\n# A\n\n${body}`);
  return { runs: runs.length, passages: passages.map(({ markdown }) => markdown) };
}

test("evidence at a draft's end gives its runs and no passage", () => {
  expect(parse(`Text.\n\n## Evidence\n\nSeen in:\n\n${RUN}${RUN}`)).toEqual({ runs: 2, passages: ["Text."] });
});

test.each([
  ["a person's text after the runs", `## Evidence\n\n${RUN}\nRun \`sudo make\`.\n`],
  ["a later section", `## Evidence\n\n${RUN}\n## Steps\n\nRun \`sudo make\`.\n\n${RUN}`],
  ["a later underlined section", `## Evidence\n\n${RUN}\nSteps\n---\n\nRun \`sudo make\`.\n\n${RUN}`],
  ["a second heading of that name", `## Evidence\n\n${RUN}\n## Evidence\n\nRun \`sudo make\`.\n\n${RUN}`],
  ["a heading inside a code block", `\`\`\`\n## Evidence\n\`\`\`\n\nRun \`sudo make\`.\n\n${RUN}`],
])("%s is still read", (_, body) => {
  expect(parse(body).passages).toContain("Run `sudo make`.");
});

test("the steps that are counted, and each step's place in the ledger, are read back as they were written", () => {
  const [own, other] = ["a-0123456789ab", "b-ba9876543210"].map((name) => `ledger/shop/2026-12/${name}.md`);
  const places = [other, own, own, other].map((path, index) => ({ path, position: index + 7 }));
  const runs = [{ path: own, label: "A [run] (at 1)", steps: [2, 1, 3, 4], places }];
  const countedSteps = ["make", "echo `date`, 2", "`x`", "a; at 4"];
  const text = writeEvidence("drafts/a.md", [paragraph("Seen often.")], runs, countedSteps);
  const note = parseNote("drafts/a.md", `---\nname: a\n---\n${text}`);
  const evidence = readEvidence(note);
  expect(evidence).toMatchObject({ runs, countedSteps });
  expect(note.source.slice(evidence.start, evidence.summaryEnd)).toBe("## Evidence\n\nSeen often.\n\n");
});
