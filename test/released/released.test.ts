import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FORMAT } from "../../vault-schema/layout.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";
import { inventory } from "./inventory.ts";

const formats = globSync("format-*.json", { cwd: import.meta.dirname }).map((file) => file.replace(".json", ""));

function released(format) {
  const pc = machine();
  const fixture = (ending) => readFileSync(join(import.meta.dirname, `${format}.${ending}`));
  mkdirSync(pc.vault);
  pc.git("init", "--quiet", "--initial-branch=main");
  execFileSync("git", ["fast-import", "--quiet"], { cwd: pc.vault, env: pc.env, input: fixture("fast-export") });
  pc.git("reset", "--quiet", "--hard");
  return { pc, held: JSON.parse(String(fixture("json"))) };
}

test("the present format has its vault here", () => {
  expect(formats).toContain(`format-${FORMAT}`);
});

describe.each(formats)("a vault of %s", (format) => {
  test("opens whole", () => {
    const { pc, held } = released(format);
    expect(inventory(pc)).toEqual(held);
    expect(pc.json("search", "invoices", "--kind", "ledger")).toHaveLength(3);
    pc.run("site", "--out", "exported");
    expect(globSync("ledger/*/*/*.html", { cwd: join(pc.home, "exported") })).toHaveLength(held.episodes);
  });

  test("takes new work, and keeps its skills, a person's edit, a rejection and what it forgot", () => {
    const { pc, held } = released(format);
    const head = pc.git("rev-parse", "HEAD");
    transcript({ folder: "/srv/shop", at: "2027-03-01T09:00Z" }).prompt("call the bluejay desk").save(pc.home);
    pc.run("scan");
    expect(pc.json("status")).toMatchObject({ episodes: held.episodes + 1, unreadable: [] });
    expect(pc.git("diff", "--name-only", "--diff-filter=a", head, "--", "ledger", "skills", "decisions")).toBe("");
    expect(pc.git("grep", "--name-only", "Only on the build machine")).toMatch(/^drafts\/[^\n]+$/);
    // Later builds keep a guessable string's hash out of git, so their fixtures hold only its blank.
    expect(pc.git("log", "--patch")).toContain("<redacted:");
    if (format === "format-1") expect(pc.git("log", "--patch")).not.toContain("bluejay");
    pc.run("curate");
    expect(pc.json("list", "dismissed").map(({ name }) => name)).toContain("rejected");
    pc.run("undo", "cooled", "--yes");
    expect(pc.json("show", "cooled").tier).toBe("hot");
  });
});

test("a handbook keeps its lines, the person's own among them, and a dismissed line stays out", () => {
  const { pc } = released("format-1-handbook");
  pc.run("scan");
  pc.run("curate");
  expect(pc.json("show", "depot-handbook").lines.map(({ text }) => text)).toEqual([
    "Run the tests: `uv run pytest` in `api/`",
    "`python` fails with `command not found: python`: use `python3 count.py`.",
    "Weigh each pallet twice.",
  ]);
});
