import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { expectOneLine, machine } from "../support/machine.ts";
import { reused } from "../support/reused.ts";
import { transcript } from "../support/transcript.ts";

/** A vault with the entry `first`, tagged, and then `second` and `third`. */
const scanned = reused(() => {
  const m = machine();
  function work(...names) {
    for (const name of names) transcript().prompt(`Build the ${name}`).run(`make ${name}`).reply("Built.").save(m.home);
    m.run("scan");
  }
  const entries = () => m.git("ls-files", "ledger").split("\n");
  function remove(name) {
    rmSync(
      join(
        m.vault,
        entries().find((path) => path.includes(name)),
      ),
    );
    m.run("scan");
  }
  function rescan() {
    m.run("scan");
    return entries()
      .join()
      .match(/first|second|third/g)
      .sort();
  }
  work("first");
  m.git("tag", "before");
  cpSync(m.vault, join(m.home, "backup"), { recursive: true });
  work("second", "third");
  return { ...m, remove, rescan };
});

const SET_BACK = {
  "a hard reset": (m) => m.git("reset", "--hard", "before"),
  "a switch to an older branch": (m) => m.git("switch", "--create", "older", "before"),
  "a reset and a stash": (m) => [m.git("reset", "before"), m.git("stash", "--include-untracked")],
  "a rebase that drops a scan": (m) => m.git("rebase", "--onto", "before", m.git("log", "-1", "--format=%H", "ledger")),
  "a backup without the cache": (m) => {
    for (const part of [".git", "ledger"]) {
      rmSync(join(m.vault, part), { recursive: true });
      cpSync(join(m.home, "backup", part), join(m.vault, part), { recursive: true });
    }
  },
  "a backup of the notes alone": (m) => {
    m.run("config", "curator.archive_days", "20");
    m.git("restore", "--source=before", ".");
  },
  "deleting the ledger and the cache": (m) => {
    for (const part of ["ledger", ".cache"]) rmSync(join(m.vault, part), { recursive: true });
  },
};

test.each(Object.keys(SET_BACK))("after %s, a scan reads the dropped sessions again", (way) => {
  const m = scanned();
  SET_BACK[way](m);
  expect(m.rescan()).toEqual(["first", "second", "third"]);
  expect(m.json("scan").changed).toBe(0);
});

test("an entry that was deleted stays gone after a reset, and without the cache", () => {
  const m = scanned();
  m.remove("second");
  m.git("reset", "--hard", "before");
  expect(m.rescan()).toEqual(["first", "third"]);
  rmSync(join(m.vault, ".cache"), { recursive: true });
  expect(m.rescan()).toEqual(["first", "third"]);
});

test("an entry whose deletion was reverted is read again after a reset", () => {
  const m = scanned();
  m.remove("second");
  m.git("revert", "--no-edit", m.git("log", "-1", "--format=%H", "ledger"));
  m.git("reset", "--hard", "before");
  expect(m.rescan()).toEqual(["first", "second", "third"]);
});

test("an episode that was forgotten stays gone after a reset", () => {
  const m = scanned();
  m.run("forget", /second-(\w+)\.md/.exec(m.git("ls-files", "ledger"))[1], "--yes");
  m.git("reset", "--hard", "before");
  expect(m.rescan()).toEqual(["first", "third"]);
});

const DAMAGE = {
  emptied: (m) => m.write("config.yaml", ""),
  deleted: (m) => rmSync(join(m.vault, "config.yaml")),
  "commented out": (m) => m.write("config.yaml", m.read("config.yaml").replace(/^/gm, "# ")),
  "cut short": (m) => m.write("config.yaml", m.read("config.yaml").split("curator:")[0]),
  "emptied and committed": (m) => [m.write("config.yaml", ""), m.git("commit", "--all", "--message=Backup")],
};

test.each(Object.keys(DAMAGE))("settings that were %s stop commands, and the advice brings them back", (way) => {
  const m = machine();
  m.run("config", "curator.paused", "true");
  DAMAGE[way](m);
  const refused = m.attempt(["curate"]);
  expectOneLine(refused, "it held `curator.paused`");
  m.git(.../`git (.*?)`/.exec(refused.stderr)[1].split(" "));
  expect(m.run("config", "curator.paused")).toContain("true");
});

test("a setting whose line is deleted by hand takes its default", () => {
  const m = machine();
  m.run("config", "promotion", "ask");
  m.write("config.yaml", m.read("config.yaml").replace("promotion: ask\n", ""));
  expect(m.run("config", "promotion")).toContain("auto");
});

test("the next session says that the settings were lost", async () => {
  const m = desk();
  m.install();
  m.run("config", "promotion", "ask");
  await m.start();
  m.write("config.yaml", "");
  expect((await m.start()).systemMessage).toContain("it held `promotion`");
});
