import { describe, expect, test } from "vitest";
import { addSkill } from "../sharing/skills.ts";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { onTerminal } from "../support/terminal.ts";

const KEYS = "[q]uit";

const review = (home, args, turns) => onTerminal(home, `review ${args}`, turns);

// util-linux's `script` provides the terminal.
describe.runIf(process.platform === "linux")("review on a terminal", () => {
  test("a clean draft takes one key, and its effects come before its steps", async () => {
    const home = machine();
    for (const name of ["one", "three", "two"]) addDraft(home, name);
    const screen = await review(home, "--all", [
      [KEYS, "p"],
      [KEYS, "s"],
      [KEYS, "d"],
    ]);
    expect(screen).toMatch(/## Effects.*## Procedure.*1 promoted, 1 dismissed, 1 left/s);
    expect(["skills", "drafts", "archive"].map(home.list)).toEqual([["one"], ["three.md"], ["two.md"]]);
  });

  test("a draft that is held comes before a more confident one that is not", async () => {
    const home = machine();
    addDraft(home, "young", { confidence: 70 });
    addDraft(home, "waiting", { confidence: 60, hold: "read this first" });
    await review(home, "--all", [
      [KEYS, "a"],
      [KEYS, "q"],
    ]);
    expect(home.list("skills")).toEqual(["waiting"]);
  });

  test("unasked, it takes only what the status says is waiting, the best first", async () => {
    const home = machine();
    addDraft(home, "young", { confidence: 70 });
    addDraft(home, "fair", { confidence: 60, hold: "read this first" });
    addDraft(home, "good", { confidence: 65, hold: "read this first", project: "blog" });
    const screen = await review(home, "", [
      [KEYS, "p"],
      [KEYS, "s"],
    ]);
    expect(screen).toMatch(/1 of 2 .*good.*2 of 2 .*fair.*1 other draft .*review --all/s);
    expect([home.list("skills"), screen.includes("young")]).toEqual([["good"], false]);
  });

  test("a script that arrives while the keys wait is not approved unseen, alone or among many", async () => {
    const home = machine();
    addDraft(home, "one");
    const arrives = (name) => () => home.write(`drafts/one.files/${name}`, "rm -rf ~/work\n");
    const screen = await review(home, "--all", [
      [KEYS, "a", arrives("first.sh")],
      [KEYS, "m"],
      ["Space ticks", "a\r"],
      ["[b]ack", "a", arrives("second.sh")],
      [KEYS, "q"],
    ]);
    expect(screen).toMatch(/changed since it was shown.*changed while the question was open.*0 promoted/s);
    expect(home.list("skills")).toEqual([]);
  });

  test("an imported skill shows what it runs and lacks, and hides no section", async () => {
    const home = machine();
    home.run("import", addSkill(home, "pdf", { body: "!`date`\n\n## Evidence\nRun scripts/fill.sh\n" }));
    expect(await review(home, "", [[KEYS, "q"]])).toMatch(
      /loads: !`date`.*Missing: the file `scripts\/fill.sh`.*## Evidence/s,
    );
  });

  test("Enter takes a guess, typed words replace it, and a skipped question stays open", async () => {
    const home = machine();
    const asked = ["Is step 1 needed?", "Is step 2 needed?", "Is it slow?", "Is it fun?"];
    const more = `\n## Open questions\n\n${asked.map((question) => `- ${question} Guess: yes.`).join("\n")}\n`;
    addDraft(home, "one", { steps: ["make a", "make b"], more });
    const screen = await review(home, "--all", [
      ["◆  Is step 1", "\r"],
      ["◆  Is step 2", "only on main\r"],
      ["◆  Is it slow", "-\r"],
      [KEYS, "a"],
    ]);
    expect(screen).not.toContain("◆  Is it fun");
    expect(home.read("skills/one/SKILL.md")).toMatch(
      /make a`\n.*needed\? Yes\.\n2\..*\n.*needed\? Only on main\.\n\n## Open questions\n\n- Is it slow.*\n- Is it fun/,
    );
  });

  test("the evidence marks where runs left the procedure, and several drafts go at once", async () => {
    const home = machine();
    const run = (id, steps) => `- [A run](../ledger/shop/2026-12/2026-12-01-run-${id.repeat(12)}.md): steps ${steps}`;
    const more = `\n## Evidence\n\n${run("a", "1, 3")}\n${run("b", "2, 1, 3")}\n`;
    addDraft(home, "one", { steps: ["make a", "make b", "make c"], more });
    addDraft(home, "two");
    const screen = await review(home, "--all", [
      [KEYS, "v"],
      [KEYS, "m"],
      ["Space ticks", "a\r"],
      ["[b]ack", "r"],
    ]);
    expect(screen).toMatch(/steps 1 3 2✗.*steps 2 1↺ 3/s);
    expect(home.list("archive")).toEqual(["one.md", "two.md"]);
  });
});
