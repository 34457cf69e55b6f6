// Jobs for the test beside this file.
import { helping } from "../../src/threads/side-by-side.ts";

export function square({ number, runs }) {
  Atomics.add(runs, number, 1);
  return { square: number ** 2 };
}

export default helping((job) => {
  Atomics.add(job.helped, 0, 1);
  if (job.failsOnHelper) throw new Error("out of order");
  return square(job);
});
