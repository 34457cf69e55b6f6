import { copyFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { machine } from "../../support/machine.ts";
import { entriesIn, FOLDER, START, scratch, stepsOf, told } from "./sessions.ts";

const COLUMNS = "id, timestamp, duration, exit, command, cwd, session, hostname";
const LATER_COLUMNS = ", deleted_at, author, author_kind, shell";

/** It stays open, so that all of it lies in the log beside the file, as after a few days with Atuin. */
function history(rows, path = join(scratch(), "history.db"), later = LATER_COLUMNS) {
  mkdirSync(dirname(path), { recursive: true });
  const database = new DatabaseSync(path);
  database.exec(`PRAGMA journal_mode = WAL; CREATE TABLE history (${COLUMNS}${later})`);
  for (const [index, [command, { minute = index, ...more } = {}]] of rows.entries()) {
    const timestamp = BigInt(START + minute * 60_000) * 1_000_000n;
    const usual = {
      id: `r${index}`,
      timestamp,
      duration: 5n,
      exit: 0,
      cwd: FOLDER,
      session: "one",
      hostname: "box:pi",
    };
    const row = { ...usual, command, ...more };
    const places = Object.keys(row).map(() => "?");
    database.prepare(`INSERT INTO history (${Object.keys(row)}) VALUES (${places})`).run(...Object.values(row));
  }
  return { path, database };
}

test("commands are work done by hand, with their folders and exit codes, without deleted rows and agents' commands", () => {
  const { path } = history([
    ["git status"],
    ["vim +12 src/cart.ts"],
    ["htop"],
    ["make", { exit: 2, author: "pi" }],
    ["npm ci", { cwd: `${FOLDER}/web` }],
    ["make secret", { deleted_at: 1 }],
    ["make by-agent", { author: "codex" }],
    ["make by-other-agent", { author: "pi", author_kind: 2 }],
    ["make imported", { cwd: "unknown" }],
    ["hunter2", { exit: 127 }],
    ["npm start", { exit: -1 }],
    ["npm test | tail"],
  ]);
  const entries = entriesIn(path);
  expect(entries).toMatchObject([{ host: "atuin", folder: FOLDER }]);
  const steps = stepsOf(entries);
  expect(steps.map(({ text, outcome, folder, by }) => [text, outcome, folder, by])).toEqual([
    ["src/cart.ts", "ok", undefined, "person"],
    ["make", "failed", undefined, "person"],
    ["npm ci", "ok", "web", "person"],
    ["npm start", "unknown", undefined, "person"],
    ["npm test", "unknown", undefined, "person"],
  ]);
});

test("another terminal, another project and a pause each begin an entry, and looking around leaves none", () => {
  const rows = [
    ["make a"],
    ["make b", { session: "two" }],
    ["make c"],
    ["make d", { cwd: "/srv/work/blog" }],
    ["ls", { cwd: "/srv" }],
    ["cd work/shop", { cwd: "/srv" }],
    ["make e"],
    ["make f", { minute: 24 * 60 }],
  ];
  const entries = entriesIn(history(rows, undefined, "").path);
  expect(
    entries.map((entry) =>
      stepsOf([entry])
        .map(({ text }) => text.at(-1))
        .join(""),
    ),
  ).toEqual(["ac", "b", "d", "e", "f"]);
  expect(entries[4].session).not.toBe(entries[3].session);
  expect(told([entries[2]])).toEqual(["shell make d: ok"]);
});

test("it is read only when named, and then redacted and without what is excluded", () => {
  const pc = machine();
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const rows = [[`deploy-shop --token ${token}`], ["make payroll", { cwd: "/srv/private/books" }]];
  const { path, database } = history(rows, join(pc.home, ".local/share/atuin/history.db"));
  database.close();
  copyFileSync(path, join(dirname(path), "history.json"));
  pc.run("config", "exclude.paths", "/srv/private");
  pc.attempt(["scan"]);
  pc.attempt(["scan", dirname(path)]);
  expect(pc.list("ledger")).toEqual([]);

  pc.run("scan", path);
  const ledger = () => pc.git("grep", "-h", "", "--", "ledger");
  expect(ledger()).toContain("deploy-shop --token");
  expect(ledger()).not.toMatch(/ghp_a1|payroll/);

  new DatabaseSync(path).exec("UPDATE history SET id = 'new', session = 'two', command = 'make later' WHERE id = 'r0'");
  pc.attempt(["scan"]);
  expect(ledger()).not.toContain("make later");
});
