import { availableParallelism } from "node:os";
import { describe, expect, test } from "vitest";
import { sideBySide } from "../../src/threads/side-by-side.ts";
import { square } from "./squares.worker.ts";

const COUNT = 500;
const helper = new URL("./squares.worker.ts", import.meta.url);
const shared = (length) => new Int32Array(new SharedArrayBuffer(4 * length));

/** Blocks this thread, as a commit does, until the helpers have begun fifty jobs with no word from it. */
function afterHelper(job) {
  for (let naps = 0; Atomics.load(job.helped, 0) < 50; naps++) {
    if (naps > 6000) throw new Error("the helpers stand still");
    Atomics.wait(shared(1), 0, 0, 10);
  }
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
  test("it works on while this thread is busy, each job is done once, and the results keep their order", async () => {
    expect(await squares({ run: afterHelper, helper })).toEqual(EXPECTED);
  });

  test("it has begun while this thread does what only it can", async () => {
    const helped = shared(1);
    const meanwhile = async () => afterHelper({ number: 0, runs: shared(1), helped });
    expect(await squares({ run: square, helper, meanwhile }, { helped })).toEqual(EXPECTED);
  });

  test("work that needs none ends the helpers, and later work gets new ones", async () => {
    for (const work of [{ run: afterHelper, helper }, { run: square }, { run: afterHelper, helper }])
      expect(await squares(work)).toEqual(EXPECTED);
  });

  test("its failure is thrown, and later work is not harmed", async () => {
    await expect(squares({ run: afterHelper, helper }, { failsOnHelper: true })).rejects.toThrow("out of order");
    expect(await squares({ run: afterHelper, helper })).toEqual(EXPECTED);
  });
});
