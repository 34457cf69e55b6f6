import { expect, test } from "vitest";
import { parseDraft } from "../../vault-schema/draft.ts";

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
