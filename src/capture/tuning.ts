// V8's defaults suit a server that runs for days on a machine with memory to spare.

/** Below this, a scan is over before the optimising compilers have begun. */
const LONG_SCAN_BYTES = 16 * 1024 * 1024;

/**
 * A scan has thousands of lukewarm functions, and optimising them all takes up to a third of its time. These leave that to
 * the hot ones. By Node's major version, because V8 complains aloud of a flag that it does not know.
 */
const LESS_COMPILING: Record<number, string[]> = {
  20: ["--no-turbo-inlining", "--interrupt-budget=1500000"],
  22: ["--no-turbo-inlining", "--invocation-count-for-turbofan=20000"],
  24: ["--no-maglev-inlining", "--invocation-count-for-turbofan=100000"],
};

function setFlags(flags: string[]): void {
  for (const flag of flags) process.getBuiltinModule("node:v8").setFlagsFromString(flag);
}

export function compileLessFor(bytes: number): void {
  if (bytes > LONG_SCAN_BYTES) setFlags(LESS_COMPILING[Number.parseInt(process.versions.node, 10)] ?? []);
}

/** Otherwise garbage piles up to several times what a large scan or ledger holds. */
export function collectSooner(): void {
  setFlags(["--heap-growing-percent=20", "--semi-space-growth-factor=1"]);
}
