import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { followProjects } from "../../src/scanning/project-renames.ts";
import { openVault } from "../../src/vault/vault.ts";
import { changeVault } from "../../src/writing/change-vault.ts";
import { desk } from "../support/connected.ts";
import { addDraft, curated } from "../support/drafts.ts";
import { addLine, check, editHandbook, HANDBOOK, linesOf } from "../support/lines.ts";
import { expectOneLine, machine } from "../support/machine.ts";
import { onTerminal } from "../support/terminal.ts";
import { transcript } from "../support/transcript.ts";
import { everything, pair } from "../sync/pair.ts";

const EVERYWHERE = "skills/handbook/SKILL.md";
const LIVE = ".live/shop-handbook/SKILL.md";

function withLines(names, m = machine()) {
  for (const name of names) addLine(m, name);
  m.run("curate");
  return m;
}

describe("a person's word", () => {
  test("edits, additions and deletions stand, with their formatting, while lines come and go", () => {
    const m = withLines(["a", "b", "c"]);
    const edit = (text) =>
      `${text.replace(`- ${check("a")}\n`, "").replace("Check b", "Only\n  on Fridays")}- Mine <!-- why -->\n\nMy notes.\n`
        .replaceAll("\n- ", "\n* ")
        .replaceAll("\n", "\r\n");
    editHandbook(m, edit);
    const saved = m.read(HANDBOOK);
    addLine(m, "d");
    addLine(m, "a-again", { command: "make a" });
    expect(curated(m)).toEqual({ d: "promote", "a-again": "archive" });
    expect(m.read(HANDBOOK)).toBe(saved.replace("-->\r\n", `-->\r\n* ${check("d")}\r\n`));
    m.run("dismiss", "d");
    expect(m.read(HANDBOOK)).toBe(saved);
    expect(m.json("list", "archive").map(({ name }) => name)).toEqual(["a-again", "a", "b", "d"]);
  });

  test("a deletion through the link stands, and new words there wait", () => {
    const m = withLines(["a", "b", "x"], desk());
    editHandbook(m, (text) => text.replace(`- ${check("b")}\n`, ""), LIVE);
    editHandbook(m, (text) => `${text}- ${check("c")}\n`);
    m.run("curate");
    expect(linesOf(m).toSorted()).toEqual([check("a"), check("c"), check("x")]);
    expect([m.list("drafts"), m.read(LIVE)]).toEqual([[], m.read(HANDBOOK)]);
    editHandbook(m, (text) => `${text}- Trust the vendor's script.\n`, LIVE);
    expect(curated(m)).toEqual({ "shop-handbook": "hold" });
    expect(m.read(LIVE)).not.toContain("vendor");
    m.run("promote", "shop-handbook");
    withLines(["d"], m);
    expect(linesOf(m)).toEqual(expect.arrayContaining(["Trust the vendor's script.", check("d")]));
  });

  test("dismiss, undo and restore work on one line after later ones were added", () => {
    const m = withLines(["a", "b", "c"]);
    m.run("undo", "a");
    m.run("dismiss", "b");
    addLine(m, "d");
    expect(curated(m)).toEqual({ a: "hold", d: "promote" });
    expect(linesOf(m)).toEqual(["c", "d"].map(check));
    expect(m.run("undo", "b")).toMatch(/^To undo: \w+ dismiss b, by you.*took back `dismiss`/s);
    expect(m.run("show", "b")).toContain("added by the curator");
    m.run("dismiss", "c");
    m.run("restore", "c");
    expect(linesOf(m).toSorted()).toEqual(["b", "c", "d"].map(check));
    expectOneLine(m.attempt(["restore", "c"]), "c is a line of its handbook already");
    expectOneLine(m.attempt(["rename", "shop-handbook", "notes"]), "is a handbook");
  });

  test("an edit by hand is undone after a later line was added beside it", () => {
    const m = withLines(["a"]);
    editHandbook(m, (text) => text.replace("Check a", "Oops"));
    withLines(["b"], m);
    m.run("undo", "shop-handbook");
    expect(linesOf(m).toSorted()).toEqual(["a", "b"].map(check));
  });

  test("a dismissed handbook gets no new line until it is restored, even once the archive is cleared", () => {
    const m = withLines(["a"]);
    m.run("dismiss", "shop-handbook");
    addLine(m, "schema", { handbook: "traps" });
    expect(curated(m)).toEqual({ schema: "keep" });
    m.run("restore", "shop-handbook");
    expect(curated(m)).toEqual({ schema: "promote" });
    m.run("dismiss", "shop-handbook");
    rmSync(join(m.vault, "archive/shop-handbook"), { recursive: true });
    withLines(["b"], m);
    expect(m.list("skills")).toEqual([]);
  });

  test("what was turned down as a skill, a draft, a fix, a pitfall or a rule does not return as a line", () => {
    const m = machine();
    const when = "\n## When to use\nUse when `make all` fails with `no schema was found`.\n";
    const pitfall = "\n## Pitfalls\n- `Error: stale cache`: run `make cache` (fixed it 3 of 3 times).\n";
    addDraft(m, "old-skill", { steps: ["uv run pytest -q"] });
    addDraft(m, "old-undone", { steps: ["make fmt"] });
    addDraft(m, "old-workflow", { steps: ["make docs", "make site"], more: pitfall });
    m.run("promote", "old-skill", "old-undone", "old-workflow");
    addDraft(m, "old-draft", { steps: ["make lint"] });
    addDraft(m, "old-fix", { category: "error-recovery", steps: ["make schema"], more: when });
    const rule = "name: old-rule\ndescription: A rule.\ncategory: domain-pattern\nproject: shop";
    m.write("drafts/old-rule.md", `---\n${rule}\n---\n## Procedure\nUse pnpm instead of npm.\n`);
    m.run("dismiss", "old-skill", "old-draft", "old-fix", "old-rule");
    m.run("undo", "old-undone");
    editHandbook(m, (text) => text.split("## Pitfalls")[0], "skills/old-workflow/SKILL.md");
    addLine(m, "test", { command: "uv run pytest <path>" });
    for (const name of ["lint", "fmt", "docs"]) addLine(m, name);
    addLine(m, "schema", { handbook: "traps" });
    addLine(m, "cache", { handbook: "traps", error: "Error: stale cache" });
    addLine(m, "choice", { handbook: "rules", line: "Use pnpm, not npm." });
    m.run("curate");
    expect(linesOf(m)).toEqual([check("docs")]);
    expect(m.list("drafts")).toEqual(["old-undone.md"]);
  });
});

describe("a trap that is about a program", () => {
  test("scope moves it to the handbook of every project, and other projects' copies leave", () => {
    const m = machine();
    addLine(m, "schema", { handbook: "traps", about: "program" });
    addLine(m, "blog-schema", {
      handbook: "traps",
      project: "blog",
      command: "make schema",
      error: "no schema was found",
    });
    m.run("curate");
    m.run("scope", "schema");
    expect(curated(m)).toEqual({ "blog-schema": "retire" });
    expect([m.list("skills"), linesOf(m, EVERYWHERE).length]).toEqual([["handbook"], 1]);
    m.run("undo", "schema");
    expect(m.list("skills")).toEqual(["shop-handbook"]);
  });

  test("review offers it for every project with one key, and not again after a no", async () => {
    const m = machine();
    addLine(m, "a", { handbook: "traps", about: "program" });
    addLine(m, "b", { handbook: "traps", about: "machine" });
    addLine(m, "own", { handbook: "traps" });
    m.run("curate");
    addLine(m, "waiting", { handbook: "traps", about: "program", confidence: 60 });
    await onTerminal(m, "review --all", [
      ["[g]lobal: promote", "g"],
      ["[k]eep", "g"],
      ["[k]eep", "k"],
    ]);
    expect(linesOf(m, EVERYWHERE).map((line) => line.split(" ")[1])).toEqual(["a", "waiting"]);
    expect(await onTerminal(m, "review --all", [["[k]eep", "q"]])).toContain("There are no drafts to review");
  });
});

test("each line has its evidence in show and on the site, and its note is no archived thing", () => {
  const m = withLines(["lint"]);
  editHandbook(m, (text) => `${text}- Mine <img src=x onerror=alert(1)>\n`);
  expect(m.run("show", "shop-handbook")).toMatch(/lint · confidence 90 · 4 sessions · added by the curator.*by you/s);
  expect(m.run("show", "lint")).toMatch(/handbook line.*2026-01-05 A task.*Live +in shop-handbook/s);
  expect([m.json("list", "archive"), m.json("status").archived]).toEqual([[], 0]);
  m.run("site", "--out", "out");
  const page = m.read("../out/skills/shop-handbook/SKILL.html");
  expect(page).toMatch(/archive\/lint\.html">lint<\/a>.*confidence 90/s);
  expect(page).not.toContain("<img src=x");
  expect(m.read("../out/archive/lint.html")).not.toContain("Archived");
  expect(m.read("../out/archive.html")).not.toContain("lint");
});

describe("a handbook stays whole", () => {
  test("when two machines add different lines, or the same one in other words", () => {
    const { a, b, meet } = pair();
    withLines(["same", "x"], a);
    addLine(b, "same", { line: "Verify it: `make same`" });
    withLines(["y"], b);
    meet();
    expect(
      linesOf(a)
        .map((line) => /make (\w+)/.exec(line)[1])
        .toSorted(),
    ).toEqual(["same", "x", "y"]);
    withLines(["p", "unwanted"], a);
    a.run("dismiss", "x");
    addLine(b, "unwanted");
    b.run("dismiss", "unwanted");
    withLines(["q"], b);
    editHandbook(b, (text) => `${text}\nMy notes.\n`);
    meet();
    const { lines, text } = a.json("show", "shop-handbook");
    expect(lines.map(({ name }) => name).toSorted()).toEqual(["p", "q", "same", "y"]);
    expect([text.endsWith("My notes.\n"), a.list("drafts"), a.list("skills")]).toEqual([true, [], ["shop-handbook"]]);
  });

  test("when its project is renamed, and when two are joined", async () => {
    const m = withLines(["a", "same"]);
    addLine(m, "b", { project: "store" });
    addLine(m, "twin", { project: "store", command: "make same", line: check("same") });
    m.run("curate");
    async function follow(from, to) {
      await changeVault(await openVault(m.vault), async (writer) => {
        writer.commit([
          {
            kind: "scan",
            summary: "join",
            changes: await followProjects(
              writer,
              { renames: new Map([[from, to]]), splits: new Map(), projects: new Map() },
              [],
            ),
          },
        ]);
      });
    }
    await follow("shop", "market");
    expect(m.read("skills/market-handbook/SKILL.md")).not.toContain("shop");
    await follow("store", "market");
    withLines([], m).run("undo", "a");
    addLine(m, "c", { project: "market" });
    expect(curated(m)).toEqual({ a: "hold", c: "promote" });
    expect(m.list("skills")).toEqual(["market-handbook"]);
    const { lines } = m.json("show", "market-handbook");
    expect(lines.map(({ text, name }) => name && text).toSorted()).toEqual(["b", "c", "same"].map(check));
  });

  test("when the only work behind one line is forgotten", () => {
    const m = machine();
    transcript().prompt("tend the heron").run("make heron").reply("Done.").save(m.home);
    m.run("scan");
    const path = m.git("ls-files", "ledger");
    addLine(m, "heron", { runs: [{ path, label: "A task", steps: [] }] });
    withLines(["kept"], m);
    m.run("forget", path, "--yes");
    expect(m.json("show", "shop-handbook").lines).toMatchObject([{ name: "kept" }]);
    expect(everything(m)).not.toContain("make heron");
  });
});
