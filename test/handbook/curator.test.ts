import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { planDrafts } from "../../src/curator/changes/drafting.ts";
import { emptyHandbook } from "../../src/handbook/text.ts";
import { planUpkeep } from "../../src/lifecycle/plan.ts";
import { readContents } from "../../src/vault/contents.ts";
import { openVault } from "../../src/vault/vault.ts";
import { changeVault } from "../../src/writing/change-vault.ts";
import { parseSettings } from "../../vault-schema/config-file.ts";
import { parseSkill } from "../../vault-schema/skill.ts";
import { desk } from "../support/connected.ts";
import { addDraft, curated } from "../support/drafts.ts";
import { addLine, check, editHandbook, HANDBOOK, lineFinding, linesOf } from "../support/lines.ts";
import { expectOneLine, machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

const WORDS = "and then the rest ".repeat(50).trim();

/** Two of these fill a handbook. */
function long(name, options = {}) {
  return { line: `Check ${name} ${WORDS}: \`make ${name}\` ${"x".repeat(40)}`, ...options };
}

/** The second half of a scan, with these findings. */
async function scanFinding(m, ...findings) {
  await changeVault(await openVault(m.vault), async ({ vault, commit }) => {
    const input = { findings, contents: await readContents(vault), cleared: [], refused: [], projects: ["shop"] };
    const plan = planDrafts({ ...input, now: Date.now() });
    commit([plan.commit, ...plan.lineCommits]);
  });
}

/** A machine on which the checkout of shop is known, and has this Makefile. */
function withCheckout(makefile) {
  const m = desk();
  const write = (text) => writeFileSync(join(m.home, "shop", "Makefile"), text);
  write(makefile);
  transcript({ folder: join(m.home, "shop") })
    .prompt("look around")
    .run("ls")
    .reply("Done.")
    .save(m.home);
  m.run("scan");
  return { m, write };
}

describe("adding lines", () => {
  test("ready lines are added by confidence within their sections, past the quota and the count of skills", () => {
    const m = machine();
    addLine(m, "low", { confidence: 81 });
    addLine(m, "choice", { handbook: "rules", line: "Use pnpm, not npm." });
    addLine(m, "schema", { handbook: "traps" });
    addLine(m, "unready", { confidence: 70 });
    m.run("config", "curator.max_promotions", "1");
    m.run("config", "curator.max_skills", "1");
    m.run("curate");
    addLine(m, "high", { confidence: 95 });
    addLine(m, "middle", { confidence: 85 });
    addDraft(m, "workflow", { steps: ["make high"] });
    expect(curated(m)).toEqual({ high: "promote", middle: "promote", workflow: "promote", unready: "keep" });
    expect(m.read(HANDBOOK).split("# Working in shop\n")[1]).toBe(
      `\n## Commands\n\n- ${["high", "middle", "low"].map(check).join("\n- ")}\n\n` +
        "## Traps\n\n- `no schema was found`: run `make schema`.\n\n## Rules\n\n- Use pnpm, not npm.\n",
    );
    expect(m.read("archive/high.md")).toContain("archived_as: handbook");
    expect(curated(m)).toEqual({ unready: "keep" });
  });

  test("a risky line waits, a warning does not, and an approval adds one", () => {
    const m = machine();
    const warning = (line) => ({ handbook: "traps", procedure: "", line });
    addLine(m, "wipe", { command: "git push --force origin main" });
    addLine(m, "push", { command: "git push origin feature" });
    addLine(m, "refused", warning("Do not run `gh pr merge --admin`: a hook here refuses it."));
    addLine(m, "round", warning("Do not run `git push`: run `git push --no-verify` instead."));
    addLine(m, "sentence", { handbook: "rules", line: "Always ask before a release." });
    addLine(m, "edited");
    m.write("drafts/edited.md", m.read("drafts/edited.md").replace("edited: `make edited`", "edited: `sudo make`"));
    const { refused, ...others } = curated(m);
    expect([refused, new Set(Object.values(others))]).toEqual(["promote", new Set(["hold"])]);
    expect(m.json("promote", "wipe")).toMatchObject([{ action: "add", name: "wipe" }]);
    m.write("drafts/sentence.md", m.read("drafts/sentence.md").replace("status: draft", "status: approved"));
    m.run("curate");
    m.run("curate");
    expect(linesOf(m)).toHaveLength(3);
  });

  test("the error that a line quotes is no command, and no risk of its handbook", () => {
    const m = machine();
    const error = "files were modified by this hook";
    addLine(m, "fmt", { handbook: "traps", error, line: `\`make all\` fails with \`${error}\`: run \`make fmt\`.` });
    m.write("drafts/fmt.md", m.read("drafts/fmt.md").replace("`: run", "`: just run"));
    expect(curated(m)).toEqual({ fmt: "promote" });
    expect(m.json("show", "shop-handbook")).toMatchObject({ risks: [], effects: expect.not.stringContaining("files") });
  });

  test("with promotion set to ask, every line waits", () => {
    const m = machine();
    addLine(m, "lint");
    m.run("config", "promotion", "ask");
    expect(curated(m)).toEqual({ lint: "hold" });
    expect(m.has(HANDBOOK)).toBe(false);
  });

  test("a line that would be markup, or act while it loads, is held", () => {
    const m = machine();
    const lines = ["### Rules", "```sh\nmake x\n```", "Check it <!-- and hide", "Check !`make x`", "See @notes/x.md"];
    for (const [index, line] of lines.entries()) {
      addLine(m, `odd${index}`);
      const path = `drafts/odd${index}.md`;
      m.write(path, m.read(path).replace(check(`odd${index}`), line));
    }
    expect(Object.values(curated(m))).toEqual(lines.map(() => "hold"));
  });

  test("when it is full, a clearly better line displaces the weakest, a trap becomes a skill and a command stays", () => {
    const m = machine();
    addLine(m, "first", long("first", { confidence: 90 }));
    addLine(m, "weak", long("weak", { confidence: 84 }));
    addLine(m, "schema", { handbook: "traps", confidence: 82, line: `\`no schema was found\`: ${WORDS}` });
    expect(curated(m)).toEqual({ first: "promote", weak: "promote", schema: "promote" });
    expect(m.read("skills/schema/SKILL.md")).not.toContain("Handbook line");
    addLine(m, "near", long("near", { confidence: 86 }));
    expect(curated(m)).toEqual({ near: "keep" });
    addLine(m, "better", long("better", { confidence: 95 }));
    expect(curated(m)).toEqual({ weak: "retire", better: "promote", near: "keep" });
    expect(curated(m)).toEqual({ weak: "keep", near: "keep" });
    m.run("promote", "weak", "near");
    expect(linesOf(m).map((line) => line.split(" ")[1])).toEqual(["near", "weak"]);
    expectOneLine(m.attempt(["promote", "better"]), "shop-handbook is full of lines that you chose");
  });

  test("what a skill or a person's line says already is not added again", () => {
    const m = machine();
    const when = "\n## When to use\nUse when `make all` fails with `no schema was found`.\n";
    addDraft(m, "fix", { category: "error-recovery", steps: ["make schema"], more: when });
    addLine(m, "lint");
    m.run("curate");
    editHandbook(m, (text) => `${text}- Before a commit, run \`make docs\`.\n`);
    addLine(m, "schema", { handbook: "traps" });
    addLine(m, "docs");
    addLine(m, "lint-web", { command: "make lint", line: "Lint: `make lint` in `web/`" });
    expect(curated(m)).toEqual({ schema: "archive", docs: "archive", "lint-web": "promote" });
  });

  test("a start announces all new lines in one notice, and links the handbook", () => {
    const { m } = withCheckout("a:\nb:\nc:\n");
    m.install();
    for (const name of ["a", "b", "c"]) addLine(m, name);
    const { systemMessage } = m.fire({ hook_event_name: "SessionStart", source: "startup" });
    expect(systemMessage.match(/added .*/g)).toEqual([expect.stringMatching(/^added 3 lines to shop-handbook \(/)]);
    expect(m.has("../shop/.claude/skills/shop-handbook/SKILL.md")).toBe(true);
  });
});

test("a standing rule that is a skill of its own is still told, and only once", () => {
  const { m } = withCheckout("");
  const fields = "name: old-rule\ndescription: A rule.\ncategory: domain-pattern\nproject: shop\nstatus: approved";
  m.write("drafts/old-rule.md", `---\n${fields}\n---\n## Procedure\nUse pnpm, not npm.\n`);
  m.install();
  m.run("curate");
  addLine(m, "choice", { handbook: "rules", line: "Use pnpm, not npm." });
  addLine(m, "other", { handbook: "rules", line: "Use uv, not pip." });
  const { hookSpecificOutput } = m.fire({ hook_event_name: "SessionStart", source: "startup" });
  expect(hookSpecificOutput.additionalContext.match(/Use \w+, not \w+/g).toSorted()).toEqual([
    "Use pnpm, not npm",
    "Use uv, not pip",
  ]);
  expect(linesOf(m)).toEqual(["Use uv, not pip."]);
});

test("a handbook is neither trusted nor made cold, whatever its record", () => {
  const skill = parseSkill("skills/shop-handbook", { skill: emptyHandbook("shop-handbook", "shop") });
  const standing = { onTimer: true, unusedDays: 999, quietDays: 999 };
  const actionsFor = (one) => {
    const contents = { skills: [one], drafts: [], archive: [] };
    const situation = { contents, decisions: [], settings: parseSettings("format: 1\n"), now: Date.now() };
    return planUpkeep(situation, new Map([[one.name, { ...standing, worked: 9, misfires: 0 }]]), []).moves;
  };
  expect(actionsFor({ ...skill, category: "repeated-workflow" })).not.toEqual([]);
  expect(actionsFor(skill)).toEqual([]);
});

describe("lines that leave", () => {
  test("a scan refreshes a line's note, retires it once it is not found, and brings it back", async () => {
    const m = machine();
    for (const name of ["lint", "mine", "edited"]) addLine(m, name);
    m.run("promote", "mine");
    m.run("curate");
    editHandbook(m, (text) => text.replace("Check edited", "Always check"));
    await scanFinding(m, lineFinding("lint", { confidence: 97, occurrences: 9, line: "Lint all: `make lint`" }));
    expect(m.json("show", "lint")).toMatchObject({ confidence: 97, occurrences: 9, line: check("lint") });
    await scanFinding(m);
    expect(m.subjects()[0]).toBe("retire: lint");
    expect(linesOf(m).toSorted()).toEqual(["Always check: `make edited`", check("mine")]);
    await scanFinding(m, lineFinding("lint"), lineFinding("edited"));
    expect(curated(m)).toEqual({ lint: "promote" });
  });

  test("a line whose command has changed is judged again in its new form", async () => {
    const m = machine();
    addLine(m, "test", { command: "pytest" });
    m.run("curate");
    await scanFinding(m, lineFinding("test", { command: "uv run pytest" }));
    expect(linesOf(m)).toEqual([]);
    m.run("curate");
    expect(linesOf(m)).toEqual(["Check test: `uv run pytest`"]);
  });

  test("a line leaves when its task is gone or has turned risky, unless the person chose it", () => {
    const { m, write } = withCheckout("gone:\nrisky:\nmine:\nkept:\n");
    for (const name of ["gone", "risky", "mine", "kept"]) addLine(m, name);
    m.run("promote", "mine");
    m.run("curate");
    write("risky:\n\tgit push --force origin main\nkept:\n");
    expect(curated(m)).toEqual({ gone: "retire", risky: "retire" });
    expect(curated(m)).toEqual({ risky: "hold" });
    expect(m.attempt(["check"]).stdout).toMatch(/SKILL\.md:\d+: the make task `mine` is gone/);
    m.run("undo", "gone");
    m.run("curate");
    expect(linesOf(m).toSorted()).toEqual(["gone", "kept", "mine"].map(check));
  });

  test("the curator's lines make way for those that a person types", () => {
    const m = machine();
    addLine(m, "first", long("first"));
    addLine(m, "weak", long("weak", { confidence: 84 }));
    m.run("curate");
    editHandbook(m, (text) => `${text}- ${WORDS}\n`);
    expect(curated(m)).toEqual({ weak: "retire" });
    expect(linesOf(m).at(-1)).toBe(WORDS);
  });
});

describe("a handbook that needs mending", () => {
  test.each([
    ["open front matter", (text) => text.replace("\n---\n", "\n"), /SKILL\.md:1: the front matter is never closed/],
    ["an open code block", (text) => `${text}\n\`\`\`sh\n`, /SKILL\.md:16: this code block is never closed/],
    ["an open comment", (text) => `${text}\n<!-- later\n`, /SKILL\.md:16: this comment is never closed/],
    ["too many words", (text) => `${text}- ${WORDS.repeat(3)}\n`, /SKILL\.md:15: its lines take \d+ characters/],
  ])("%s is reported with its line, and stops nothing else", (_what, damage, report) => {
    const m = machine();
    addLine(m, "lint");
    m.run("curate");
    editHandbook(m, damage);
    const saved = m.read(HANDBOOK);
    addLine(m, "docs");
    addLine(m, "theme", { project: "blog" });
    for (const command of ["curate", "check", "doctor"]) {
      const { stdout, stderr } = m.attempt([command]);
      expect(`${stdout}${stderr}`.replace(/\s+/g, " ")).toMatch(report);
    }
    expect([m.read(HANDBOOK), m.list("drafts")]).toEqual([saved, ["docs.md"]]);
  });
});
