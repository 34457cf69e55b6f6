// node scripts/replay-gate.ts [--blocks] [--misses] [--seed N] HISTORY…
// Runs the claim gate turn by turn over the closing messages of each history, with only what had been seen by then.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { findTranscripts } from "../src/capture/discover.ts";
import { figuresIn } from "../src/guards/gate/figures.ts";
import { readSession } from "../src/guards/session.ts";
import { READERS } from "../src/hosts/adapters.ts";
import { seeded } from "./generate/random.ts";
import { replayGate, type Turn } from "./replay/gate.ts";

/** No Stop hook runs for these. */
const SUBAGENT = /^.*(?:"source":\{"subagent"|"kind":"subagent"|"isSidechain":true)/;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { blocks: { type: "boolean" }, misses: { type: "boolean" }, seed: { type: "string", default: "1" } },
});
if (positionals.length === 0) {
  console.error("usage: node scripts/replay-gate.ts [--blocks] [--misses] [--seed N] HISTORY…");
  process.exit(2);
}

function show(path: string, { message, findings, trials }: Turn): void {
  for (const { figure, cause } of values.blocks ? findings : []) {
    const around = message.slice(Math.max(0, figure.start - 90), figure.end + 60).replace(/\s+/g, " ");
    console.log(`${basename(path).slice(-14)} ${cause} [${figure.quote}] ${around}`);
  }
  for (const { quote, isClaim, isCaught } of values.misses ? trials : []) {
    if (!isCaught) console.log(`${basename(path).slice(-14)} missed ${isClaim ? "claim" : "other"}: ${quote}`);
  }
}

function turnsIn(history: string): Turn[] {
  const [known, random] = [new Set<string>(), seeded(Number(values.seed))];
  return findTranscripts([history]).files.flatMap(({ path }) => {
    const head = readFileSync(path).toString("utf8", 0, 64 * 1024);
    const reader = READERS.find(({ recognises }) => recognises(head));
    if (!reader || "readSessions" in reader || SUBAGENT.test(head)) return [];
    const turns = replayGate(readSession(reader.host, path), known, random);
    for (const turn of turns) show(path, turn);
    return turns;
  });
}

function share<Item>(items: Item[], holds: (item: Item) => boolean): string {
  const { length } = items.filter(holds);
  return `${length} of ${items.length} (${((100 * length) / (items.length || 1)).toFixed(1)}%)`;
}

function row(name: string, turns: Turn[]): string {
  const trials = turns.flatMap((turn) => turn.trials);
  const kinds = [trials, trials.filter(({ isQuantity }) => isQuantity), trials.filter(({ isClaim }) => isClaim)];
  const cells = [
    turns.filter(({ message }) => figuresIn(message).length > 0).length,
    share(turns, ({ findings }) => findings.length > 0),
    ...kinds.map((kind) => share(kind, ({ isCaught }) => isCaught)),
  ];
  return `| ${[name, ...cells].join(" | ")} |`;
}

const histories = positionals.map((history) => ({ name: basename(history), turns: turnsIn(history) }));
console.log(
  "| History | Messages with a claim | Messages blocked | Falsified numbers caught | Quantities among them | Claims among them |",
);
console.log("|---|--:|--:|--:|--:|--:|");
for (const { name, turns } of histories) console.log(row(name, turns));
console.log(
  row(
    "All",
    histories.flatMap(({ turns }) => turns),
  ),
);
