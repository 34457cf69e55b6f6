// npm run bench -- [SUITE…] [--history DIR] [--large] [--seed N]
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Bench, Row } from "./bench.ts";
import { runNode } from "./measure.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { history: { type: "string" }, large: { type: "boolean", default: false }, seed: { type: "string" } },
});

function printRow({ work, ms, beside, besideMs, goal, note = "" }: Row): void {
  const ratio = ms / besideMs;
  const short = (value: number): string => String(Number(value.toPrecision(3)));
  const verdict = goal === undefined ? "" : `${short(goal)}, ${ratio <= goal ? "met" : "MISSED"}`;
  console.log(`| ${[work, Math.round(ms), beside, Math.round(besideMs), short(ratio), verdict, note].join(" | ")} |`);
}

const root = mkdtempSync(join(tmpdir(), "wellworn-bench-"));
process.env.HOME = root;
const made = new Map<string, unknown>();
const bench: Bench = {
  seed: Number(values.seed ?? Date.now() % 1_000_000),
  large: values.large,
  history: values.history && resolve(values.history),
  scratch: () => mkdtempSync(join(root, "home-")),
  once<T>(key: string, make: () => T): T {
    if (!made.has(key)) made.set(key, make());
    return made.get(key) as T;
  },
  report: printRow,
};

const version = runNode(["--version"], { home: root }).stdout.trim();
console.log(`Node ${version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, seed ${bench.seed}\n`);
console.log("| Work | ms | Beside | ms | Ratio | Goal | Note |\n|---|--:|---|--:|--:|---|---|");
try {
  const all = readdirSync(join(import.meta.dirname, "suites")).map((file) => basename(file, ".ts"));
  for (const suite of positionals.length > 0 ? positionals : all)
    await (await import(`./suites/${suite}.ts`)).default(bench);
} finally {
  rmSync(root, { recursive: true, force: true });
}
