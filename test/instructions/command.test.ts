import { lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addHandbook, lineDraft, TESTS, TRAP } from "../support/live-handbook.ts";
import { expectOneLine } from "../support/machine.ts";
import { onTerminal } from "../support/terminal.ts";
import { saveSessions } from "../support/transcript.ts";

function project(build = (s) => s.run("git status"), sessions = 1) {
  const m = desk();
  saveSessions(m.home, sessions, (s, day) => build(s.prompt(`Task ${day}`), day).reply("Done."), { folder: m.project });
  m.run("scan");
  const file = join(m.project, "AGENTS.md");
  return { ...m, file, inShop: (...args) => m.attempt(args, { cwd: m.project }) };
}

test("handbook prints the lines, and writes them only when told to, without personal ones and without a commit", () => {
  const m = project();
  const local = { text: "Start it with `python3`.", about: "machine" };
  addHandbook(m, { commands: [TESTS, "Sign: `~/bin/sign`", local], traps: [TRAP] });
  addHandbook(m, { rules: ["Answer in Dutch."] }, null);
  expect(m.inShop("handbook").stdout).toMatch(
    /# Working in shop\n\n## Commands\n- Run the tests.*## Traps.*every project.*Dutch/s,
  );
  expect(m.json("handbook", "--project", "shop").lines[2]).toMatchObject({
    text: local.text,
    personal: expect.any(String),
  });

  const unasked = m.inShop("handbook", "--write");
  expect(unasked).toMatchObject({
    status: 2,
    stdout: expect.stringContaining(`+- ${TESTS}`),
    stderr: expect.stringContaining("--yes"),
  });
  expect([m.inShop("handbook", "--write", "--yes", "--dry-run").status, m.has(m.file)]).toEqual([0, false]);
  m.inShop("handbook", "--write", "--yes");
  expect(m.read(m.file).match(/^- .*/gm)).toEqual([`- ${TESTS}`, `- ${TRAP.text}`]);
  expect(m.gitIn(m.project, "status", "--porcelain")).toBe("?? AGENTS.md");

  // The curator retires what the file says.
  addHandbook(m, { commands: ["Sign: `~/bin/sign`"] });
  m.inShop("handbook", "--write", "--yes", "--line", "bin/sign");
  expect(m.inShop("handbook", "--write", "--yes").stdout).toContain("nothing to change");
  expect(m.read(m.file).match(/^- .*/gm)).toEqual([`- ${TESTS}`, "- Sign: `~/bin/sign`", `- ${TRAP.text}`]);
});

test("a link is written through, and a file that cannot be edited safely is left as it is", () => {
  const m = project();
  addHandbook(m, { commands: [TESTS] });
  const link = join(m.project, "CLAUDE.md");
  const write = (...named) => m.inShop("handbook", "--yes", "--write", ...named);
  m.write(join(m.home, "notes.md"), "Mine.\n");
  symlinkSync("../notes.md", link);
  expectOneLine(write(), "outside the project");
  expect([write("CLAUDE.md").status, lstatSync(link).isSymbolicLink()]).toEqual([0, true]);
  expect(m.read(join(m.home, "notes.md"))).toMatch(/^Mine\.\n\n<!-- wellworn:begin.*pytest/s);
  m.write(m.file, Buffer.from("caf\xe9", "latin1"));
  expectOneLine(write("AGENTS.md"), "not UTF-8");
  m.write(m.file, "# Shop\n<!-- wellworn:begin -->\n");
  expectOneLine(write("AGENTS.md"), "AGENTS.md:2:");
  expect(m.read(m.file)).toBe("# Shop\n<!-- wellworn:begin -->\n");
});

test("check names the lines that history contradicts, and --write takes out only such a line of its block, saying why", () => {
  const m = project(
    (s) =>
      s
        .fail("python scripts/seed.py", "python: command not found", 127)
        .run("uv run python scripts/seed.py")
        .fail("make assets", "error: no tenant given")
        .run("make assets --tenant main")
        .fail("npm test", "FAIL src/cart.test.ts")
        .run("npm test -- --changed")
        .fail("make docs", "error: bad link")
        .edit("docs/a.md")
        .run("make docs")
        .fail("docker compose up web", "error: no such image")
        .run("docker compose up web --build")
        .run("cargo build --offline"),
    3,
  );
  const rows = [
    "Do not run `python scripts/seed.py`. Start `docker compose up db`. Test with `npm test`, and build the docs with `make docs`.",
    "```sh",
    "make assets",
    "```",
    "`cargo build --offline` fails with `unknown flag`: use `cargo build`.",
    "<!-- wellworn:begin -->",
    "- Seed: `python scripts/seed.py`",
    "- Seed again: `uv run python scripts/seed.py`",
    "<!-- wellworn:end -->",
  ];
  m.write(m.file, rows.join("\n"));
  symlinkSync("AGENTS.md", join(m.project, "CLAUDE.md"));
  const { status, stdout } = m.attempt(["check", "--json"]);
  expect([status, JSON.parse(stdout).contradicted.map(({ line }) => line)]).toEqual([2, [3, 5, 7]]);
  const why =
    "`python scripts/seed.py` failed in its last 3 runs, in 3 sessions, last with `python: command not found`; `uv run python scripts/seed.py` passes";
  expect(m.inShop("check", "AGENTS.md").stdout).toContain(`AGENTS.md:7  ${rows[6]}\n  ${why}`);
  expect(m.inShop("handbook", "--write", "--yes").stdout).toContain(`Line 7 goes: ${why}`);
  expect(m.read(m.file)).toBe(rows.toSpliced(6, 1).join("\n"));
});

test("on a terminal the lines are ticked, and review writes one line, each after its diff", async () => {
  const m = project();
  m.env.PATH = process.env.PATH;
  addHandbook(m, { commands: [TESTS, "Lint: `make lint`"] });
  await onTerminal(m, "handbook --project shop --write", [
    ["make lint", " \r"],
    ["[y/N]", "y"],
  ]);
  expect(m.read(m.file).match(/^- .*/gm)).toEqual(["- Lint: `make lint`"]);
  m.write("drafts/sprites.md", lineDraft("sprites", "traps", { ...TRAP, confidence: 60 }));
  expect(
    await onTerminal(m, "review sprites", [
      ["[w]rite", "w"],
      ["[y/N]", "y"],
    ]),
  ).toContain(`+- ${TRAP.text}`);
  expect(m.read(m.file).match(/^- .*/gm)).toEqual(["- Lint: `make lint`", `- ${TRAP.text}`]);
});
