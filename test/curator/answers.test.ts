import { expect, test } from "vitest";
import { readQuestions, withAnswers } from "../../src/curator/changes/answers.ts";
import { draftText } from "../support/drafts.ts";

const ASKED = "- Is `v1.2` in step 2 always the same? Guess: yes (13 of 14 runs).";

function draftWith(questions) {
  const steps = ["make build", "make tag v1.2", "make send"];
  return { path: "drafts/a.md", text: draftText("a", { steps, more: `\n## Open questions\n\n${questions}\n` }) };
}

test("a question is read with its guess and the counts behind it", () => {
  expect(readQuestions(draftWith(ASKED))).toEqual([
    { question: "Is `v1.2` in step 2 always the same?", guess: "yes", grounds: "13 of 14 runs", answer: undefined },
  ]);
});

test.each([
  `${ASKED} no, see VERSION`,
  `${ASKED} Answer: no, see VERSION`,
  `${ASKED} **Answer:** no, see VERSION`,
  `${ASKED}\nA: no, see VERSION`,
  `${ASKED}\n  - no, see VERSION`,
  `${ASKED}\n\n  > no, see VERSION`,
  `${ASKED}\n\nno, see VERSION`,
  "- Is `v1.2` in step 2 always the same? Answer: no, see VERSION",
  "- Is `v1.2` in step 2 always the same? No, see VERSION.",
])("an answer typed as %j goes under its step", (typed) => {
  const text = withAnswers(draftWith(typed));
  expect(text).toContain("`make tag v1.2`\n   - Is `v1.2` in this step always the same? No, see VERSION.\n3. Run");
  expect(text).not.toMatch(/Open questions|Guess|VERSION.*VERSION/s);
});

test("questions without an answer stay open, and line ends stay as they were", () => {
  const draft = draftWith(`${ASKED}\n- When is step 3 needed? Guess: by default.`);
  const saved = { ...draft, text: draft.text.replaceAll("\n", "\r\n") };
  expect(withAnswers(saved)).toBe(saved.text);
  const text = withAnswers(saved, [undefined, "on weekdays"]);
  expect(text).toContain("`make send`\r\n   - When is this step needed? On weekdays.\r\n");
  expect(text).toContain(`## Open questions\r\n\r\n${ASKED}\r\n`);
});

test("an answer follows the step that its question quotes, after the steps were reordered", () => {
  const text = withAnswers(draftWith("- Is `v1.2` in step 1 always the same? Yes."));
  expect(text).toContain("`make tag v1.2`\n   - Is");
});

test("how to know that it worked becomes the verification, and any other answer ends the procedure", () => {
  const draft = draftWith("- How do you know that it worked? Guess: no error.\n- Is there a second cause? Guess: yes.");
  expect(withAnswers(draft, ["`make check` passes", "a stale cache"])).toContain(
    "`make send`\n\nIs there a second cause? A stale cache.\n\n## Verification\n\n`make check` passes.\n",
  );
});
