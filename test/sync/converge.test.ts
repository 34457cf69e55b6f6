// WELLWORN_TEST_SYNC_RUNS=50 tries that many seeds, from WELLWORN_TEST_SYNC_SEED on. The actions are called in this
// process, since starting the CLI would take most of the time.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readContents } from "../../src/vault/contents.ts";
import { readLedger } from "../../src/vault/ledger.ts";
import { openVault } from "../../src/vault/vault.ts";
import { machine } from "../support/machine.ts";
import { MOVES, newWorld, scanHome } from "./moves.ts";
import { bareRemote, everything } from "./pair.ts";

const RUNS = Number(process.env.WELLWORN_TEST_SYNC_RUNS ?? 3);
const FIRST_SEED = Number(process.env.WELLWORN_TEST_SYNC_SEED ?? 1);
const WEIGHTS = { work: 5, edit: 7, curate: 3, decide: 6, configure: 1, forget: 2, sync: 5 };

const step = fc.record({
  move: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([move, weight]) => Array(weight).fill(move))),
  who: fc.nat(1),
  dice: fc.array(fc.nat(9999), { minLength: 4, maxLength: 4 }),
});

test.each(Array.from({ length: RUNS }, (_, index) => FIRST_SEED + index))(
  "two vaults converge with nothing lost, and the forgotten stays forgotten (seed %i)",
  async (seed) => {
    const [machines, remote] = [[machine(), machine()], bareRemote()];
    const world = newWorld(machines, remote);
    const play = async (move, one, dice = []) => MOVES[move](world, one, await openVault(one.vault), dice);
    const steps = await fc.sample(fc.noBias(step), { seed, numRuns: 36 });
    for (const [index, one] of machines.entries()) await play("work", one, [0, 2, index, 1]);
    for (const { move, who, dice } of steps) await play(move, machines[who], dice);
    const [a, b] = machines;
    for (const one of [a, b, a]) await play("sync", one);
    const story = world.story.join("\n");
    for (const one of machines) expect(one.git("rev-parse", "HEAD"), story).toBe(remote.tip());

    const vault = await openVault(a.vault);
    const ids = (await readLedger(vault)).map(({ id }) => id).sort();
    const kept = [...world.episodes].filter(([id, project]) => !world.isForgotten(id, project));
    expect(ids, story).toEqual(kept.map(([id]) => id).sort());
    const text = a.git("grep", "-h", "-o", "-e", "mark[0-9]*x", "-e", "format:", "HEAD");
    const lost = world.marks.filter(({ mark, id, project }) => !world.isForgotten(id, project) && !text.includes(mark));
    expect(lost, story).toEqual([]);
    expect(vault.settings.exclude.projects.toSorted(), story).toEqual(world.excluded.toSorted());

    const { drafts, skills, unreadable } = await readContents(vault);
    const live = [...drafts, ...skills].filter(({ origin }) => origin === "mined").map(({ id }) => id);
    expect(unreadable, story).toEqual([]);
    expect(live, story).toEqual([...new Set(live)]);
    const revived = live.filter((id) => world.rejected.has(id) && !world.wantedBack.has(id));
    expect(revived, story).toEqual([]);

    // The transcripts still hold what was forgotten, and are all read again.
    for (const one of machines) {
      rmSync(join(one.vault, ".cache"), { recursive: true, force: true });
      await scanHome(one);
      await play("sync", one);
    }
    remote.git("gc", "--quiet", "--prune=now");
    for (const repository of [a, b, remote]) {
      const objects = everything(repository);
      const traces = world.traces.filter((trace) => objects.includes(trace));
      expect(traces, story).toEqual([]);
      repository.git("fsck", "--strict");
    }
    for (const one of machines) {
      expect(one.git("rev-parse", "HEAD"), story).toBe(remote.tip());
      expect(one.git("status", "--porcelain"), story).toBe("");
    }
  },
  600_000,
);
