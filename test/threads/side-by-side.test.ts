import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { sideBySide } from "../../src/threads/side-by-side.ts";
import { square } from "./squares.worker.ts";

const COUNT = 500;
const helper = new URL("./squares.worker.ts", import.meta.url);
const shared = (length) => new Uint8Array(new SharedArrayBuffer(length));

/** This thread would be done before a helper has started, so it waits for one. */
async function afterHelper(job) {
  while (Atomics.load(job.helped, 0) === 0) await sleep(5);
  return square(job);
}

async function squares(work, more = {}) {
  const [runs, helped] = [shared(COUNT), shared(1)];
  const jobs = Array.from({ length: COUNT }, (_, number) => ({ number, runs, helped, ...more }));
  const pairs = [];
  for await (const [{ number }, result] of sideBySide(jobs, work)) pairs.push([number, result.square]);
  return { pairs, runs: [...runs] };
}

const EXPECTED = {
  pairs: Array.from({ length: COUNT }, (_, number) => [number, number ** 2]),
  runs: Array(COUNT).fill(1),
};

test("without a helper, each job is done once and in order", async () => {
  expect(await squares({ run: square })).toEqual(EXPECTED);
});

describe.runIf(availableParallelism() > 1)("with a helper", () => {
  test("each job is done once, and the results keep the jobs' order", async () => {
    expect(await squares({ run: afterHelper, helper })).toEqual(EXPECTED);
  });

  test("its failure is thrown, and later work is not harmed", async () => {
    await expect(squares({ run: afterHelper, helper }, { failsOnHelper: true })).rejects.toThrow("out of order");
    expect(await squares({ run: afterHelper, helper })).toEqual(EXPECTED);
  });
});
