import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const CLI = resolve(import.meta.dirname, "../../dist/wellworn.js");

/** The person's own Node, and not the one that may have been fetched for the tools, which starts far more slowly. */
export const NODE = process.env.npm_node_execpath ?? process.execPath;

export interface RunOptions {
  node?: string;
  /** A throwaway home, which is also the working folder unless `cwd` is given. */
  home: string;
  cwd?: string;
  input?: string;
  env?: Record<string, string>;
  /** Exit code 2 is an answer too, as from `check`. */
  mayFailCheck?: boolean;
}

/** Runs Node in an empty environment, and returns what it printed. A failure ends the benchmark. */
export function runNode(
  args: string[],
  { node = NODE, home, cwd = home, input = "", env, mayFailCheck }: RunOptions,
): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(node, args, {
    cwd,
    input,
    env: { PATH: process.env.PATH, HOME: home, ...env },
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status !== 0 && !(mayFailCheck && status === 2))
    throw new Error(`node ${args.join(" ")} exited ${status}\n${stderr}`);
  return { stdout, stderr };
}

export function runCli(args: string[], options: RunOptions): string {
  return runNode([CLI, ...args], options).stdout;
}

const REPORT_MEMORY = `import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => console.error("maxRSS", process.resourceUsage().maxRSS));`;

/** The most memory that one run of the CLI held, its threads included, in MB. */
export function peakMemory(args: string[], options: RunOptions): number {
  const { stderr } = runNode(
    ["--import", `data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`, CLI, ...args],
    options,
  );
  return Number(/maxRSS (\d+)/.exec(stderr)?.[1]) / 1024;
}

export interface Timed {
  run: () => unknown;
  /** Before each run, and not timed. */
  prepare?: () => unknown;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The median milliseconds of each, run in turns so that a busy spell on the machine hits both alike. */
export async function timeInTurns(all: Timed[], rounds: number): Promise<number[]> {
  const times = all.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, { prepare, run }] of all.entries()) {
      await prepare?.();
      const start = performance.now();
      await run();
      times[index]?.push(performance.now() - start);
    }
  }
  return times.map(median);
}

export async function race(work: Timed, beside: Timed, rounds: number): Promise<{ ms: number; besideMs: number }> {
  const [ms = 0, besideMs = 0] = await timeInTurns([work, beside], rounds);
  return { ms, besideMs };
}

/** The floor of any command: Node starting and doing nothing. */
export function nodeAlone(home: string): Timed {
  return { run: () => runNode(["-e", "0"], { home }) };
}
