// Runs jobs on this thread, and on helper threads if there is much to do. This thread takes its share, since each new one
// must load and warm up a copy of the code.
import { setImmediate as nextTurn } from "node:timers/promises";
import { borrowHelpers, dismissHelpers } from "./helper-pool.ts";

/** How many jobs may be done beyond the one that is due. Their results wait in memory. */
const WORK_AHEAD = 200;

/** Every job is offered to a helper, and the thread that comes to it first claims it. So none waits to be handed one. */
export interface Offer<Job> {
  job: Job;
  /** Shared between the threads: a byte for each job, which is set once it is claimed. */
  claims: Uint8Array;
  index: number;
}

export interface Work<Job, Result> {
  run: (job: Job) => Result | Promise<Result>;
  /** The `*.worker.ts` file whose default export is `helping(run)`. Without it, this thread works alone. */
  helper?: URL;
  /** What only this thread can do. The helpers begin at once, and this thread joins them afterwards. */
  meanwhile?: () => Promise<unknown>;
}

function claim({ claims, index }: Omit<Offer<unknown>, "job">): boolean {
  return Atomics.exchange(claims, index, 1) === 0;
}

export function helping<Job, Result>(run: (job: Job) => Result): (offer: Offer<Job>) => Result | undefined {
  return (offer) => (claim(offer) ? run(offer.job) : undefined);
}

/** Each job with its result, in order. Put the largest first, so that no thread is left alone with one at the end. */
export async function* sideBySide<Job, Result extends object>(
  jobs: Job[],
  { run, helper, meanwhile }: Work<Job, Result>,
): AsyncGenerator<[Job, Result]> {
  const helpers = helper && jobs.length > 1 ? await borrowHelpers() : undefined;
  if (!helpers) await dismissHelpers();
  const claims = new Uint8Array(new SharedArrayBuffer(jobs.length));
  const answers = new Map<number, Promise<unknown>>();
  const results = new Map<number, Result>();
  let [offered, tried] = [0, 0];

  function offer(index: number): void {
    const answer = helpers?.pool.run({ job: jobs[index], claims, index }, { filename: helper?.href }).then((result) => {
      if (result !== undefined) results.set(index, result);
    });
    // A failure is thrown when its job is due.
    answer?.catch(() => undefined);
    if (answer) answers.set(index, answer);
  }

  function offerAhead(due: number): void {
    while (offered < Math.min(jobs.length, due + WORK_AHEAD)) offer(offered++);
  }

  try {
    offerAhead(0);
    await meanwhile?.();
    for (const [due, job] of jobs.entries()) {
      offerAhead(due);
      while (!results.has(due) && tried < offered) {
        const index = tried++;
        if (claim({ claims, index })) results.set(index, await run(jobs[index] as Job));
        // Lets the helpers' results and a signal arrive, and the progress bar draw.
        await nextTurn();
      }
      if (!results.has(due)) await answers.get(due);
      yield [job, results.get(due) as Result];
      results.delete(due);
      answers.delete(due);
    }
  } finally {
    claims.fill(1);
    helpers?.giveBack();
  }
}
