// What a crash, another program or a failing disk can leave in a vault.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { seeded } from "../../scripts/generate/random.ts";
import { isAlive, newHolder } from "../../src/vault/lock-holder.ts";
import { openVault } from "../../src/vault/vault.ts";
import { writeVault } from "../../src/vault/writer.ts";
import { addDraft, curated } from "../support/drafts.ts";
import { expectOneLine, machine } from "../support/machine.ts";
import { saveReleases } from "../support/release.ts";
import { checkpoint } from "../support/reused.ts";
import { PATIENT, rounds, SEED } from "./harness/effort.ts";
import { expectSound, outcome, wired } from "./harness/outcome.ts";
import { SCENES } from "./harness/scenes.ts";

test("a fresh index.lock that is not ours is named, and left to its owner", () => {
  const m = machine();
  addDraft(m, "good");
  m.write(".git/index.lock", "");
  expectOneLine(m.attempt(["curate"]), `delete ${m.vault}/.git/index.lock`);
  rmSync(join(m.vault, ".git/index.lock"));
  expect(curated(m)).toEqual({ good: "promote" });
});

test.each([
  ["gone", (path) => rmSync(path)],
  ["empty", (path) => writeFileSync(path, "")],
  ["zeros", (path) => writeFileSync(path, Buffer.alloc(4096))],
])("git's index is made anew when it is %s", (_, damage) => {
  const m = machine();
  addDraft(m, "good");
  damage(join(m.vault, ".git/index"));
  m.run("curate");
  expect(m.subjects()).toEqual(["promote: good", "edit: drafts/good.md", "init: set up the vault"]);
  expectSound(m);
});

test.runIf(existsSync("/proc/self/stat"))(
  "a holder is dead once its id is another's, or only its entry is left",
  async () => {
    const [pid, since, unique, start, namespace] = newHolder().split("-");
    const holder = (...fields) => isAlive(fields.join("-"));
    expect(holder(pid, 0, unique, start, namespace)).toBe(true);
    expect(holder(pid, since, unique, start - 1, namespace)).toBe(false);

    // `sleep` never waits for the child that it inherits.
    const parent = spawn("sh", ["-c", "sleep 600 & echo $!; exec sleep 600"]);
    onTestFinished(() => parent.kill());
    const child = Number(await once(parent.stdout, "data"));
    await vi.waitFor(() => expect(readFileSync(`/proc/${parent.pid}/comm`, "utf8")).toBe("sleep\n"), 30_000);
    const fields = [child, since, unique, readFileSync(`/proc/${child}/stat`, "utf8").split(" ")[21], namespace];
    const wasAlive = holder(...fields);
    process.kill(child, "SIGKILL");
    expect(wasAlive).toBe(true);
    await vi.waitFor(() => expect(holder(...fields)).toBe(false), 30_000);
    expect(holder(...fields.with(4, "1"))).toBe(true);
  },
);

test("settings that were emptied do not let in what they excluded", () => {
  const m = machine();
  m.run("config", "exclude.projects", "shop");
  saveReleases(m, 1);
  m.write("config.yaml", "");
  expectOneLine(m.attempt(["scan"]), "it held exclusions");
  m.write("config.yaml", "format: 1\n");
  expect(m.json("scan").added).toBe(1);
});

test("an exclusion that is added while a writer waits holds for it", async () => {
  const m = machine();
  const early = await openVault(m.vault);
  m.run("config", "exclude.projects", "shop");
  expect(await writeVault(early, ({ vault }) => vault.settings.exclude.projects)).toEqual(["shop"]);
});

test("what a git that was cut short has left does not outlast `forget`", () => {
  const m = machine();
  saveReleases(m, 1, { folder: "/srv/zanzibar" });
  m.run("scan");
  m.git("repack", "-ad");
  const pack = m.list(".git/objects/pack").find((name) => name.endsWith(".pack"));
  m.write(`.git/objects/pack/${pack.replace(".pack", ".keep")}`, "fast-import");
  m.write(".git/fast_import_crash_7", "M 100644 inline ledger/zanzibar/entry.md");
  m.run("forget", "--project", "zanzibar", "--yes");
  expect(m.git("cat-file", "--batch-all-objects", "--batch")).not.toContain("catalog");
  expect(m.has(".git/fast_import_crash_7")).toBe(false);
});

const DAMAGE = [
  (path, text, random) => writeFileSync(path, text.slice(0, random.below(text.length))),
  (path, text) => writeFileSync(path, Buffer.alloc(text.length)),
  (path, _, random) => writeFileSync(path, random.pick(["null", "{}", "[]", "7", "[[1]]", '{"files":7}'])),
  (path, text) => writeFileSync(path, text.replaceAll("catalog", "catalob")),
  (path, text) => writeFileSync(path, text.replace(/(?<=":)\d(?=[,}])/g, "9")),
  (path) => {
    rmSync(path);
    mkdirSync(path);
  },
];

test("a damaged cache changes no result", PATIENT, () => {
  const { m } = SCENES["a later scan"]();
  const [restore, random, cache] = [checkpoint(m.home), seeded(SEED), join(m.vault, ".cache")];
  function results() {
    const runs = [["search", "catalog"], ["scan"], ["curate"]].map((args) => m.attempt(args, { env: wired(m) }));
    return { ...outcome(m), errors: runs.map(({ stderr }) => stderr), found: runs[0].stdout };
  }
  const undisturbed = results();
  for (let round = 0; round < rounds(1, 24); round++) {
    restore();
    for (const entry of readdirSync(cache, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile() && random.chance(0.7)) random.pick(DAMAGE)(path, readFileSync(path, "utf8"), random);
    }
    expect(results(), `seed ${SEED}, round ${round}`).toEqual(undisturbed);
  }
  restore();
  rmSync(cache, { recursive: true });
  writeFileSync(cache, "a file in the folder's place");
  expect(results()).toEqual(undisturbed);
});
