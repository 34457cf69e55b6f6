import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { Transcript } from "../../../src/demo/transcript.ts";
import { generateHistory } from "../../generate/history.ts";
import { generateSessions } from "../../generate/sessions.ts";
import type { Bench } from "../bench.ts";
import { ledgerVault } from "../ledger-vault.ts";
import { nodeAlone, peakMemory, race, runCli, runNode, type Timed, timeInTurns } from "../measure.ts";
import { peersOn } from "../peers.ts";

const FLOOR = resolve(import.meta.dirname, "../parse-floor.mjs");
const MB = 1_000_000;

async function firstScan(
  bench: Bench,
  what: string,
  history: string,
  rounds: number,
  peers: Record<string, Timed> = {},
): Promise<void> {
  let home = bench.scratch();
  const memory = peakMemory(["scan", history], { home });
  const scan = {
    prepare: (): void => {
      home = bench.scratch();
    },
    run: () => runCli(["scan", history], { home }),
  };
  const floor = { run: () => runNode([FLOOR, history], { home }) };
  const [ms = 0, floorMs = 0, ...peersMs] = await timeInTurns([scan, floor, ...Object.values(peers)], rounds);
  const [work, note] = [`first scan of ${what}`, `${Math.round(memory)} MB`];
  bench.report({ work, ms, beside: "reading and parsing", besideMs: floorMs, goal: 1.5, note });
  for (const [index, beside] of Object.keys(peers).entries())
    bench.report({ work, ms, beside, besideMs: peersMs[index] ?? 0 });
}

function generated(bench: Bench, bytes: number): string {
  const home = bench.scratch();
  generateHistory(home, { seed: bench.seed, bytes });
  return join(home, ".claude");
}

/** All sessions in one file, and in it a prompt with a 50 MB image. */
function oneHugeTranscript(bench: Bench, bytes: number): string {
  const home = bench.scratch();
  const image = { type: "image", source: { type: "base64", data: "A".repeat(50 * MB) } };
  const huge = new Transcript().user([image, { type: "text", text: "Why is this cut off?" }]).save(home);
  for (const path of generateHistory(home, { seed: bench.seed, bytes })) {
    appendFileSync(huge, readFileSync(path));
    rmSync(path);
  }
  return join(home, ".claude");
}

async function oneMoreTurn(bench: Bench, entries: number): Promise<Timed & { home: string }> {
  const home = await ledgerVault(bench, entries);
  const [first] = generateSessions({ seed: bench.seed, projects: 1 });
  const transcript = new Transcript({ folder: `/home/dev/${first?.project.folder}` });
  const prepare = (): string =>
    transcript.prompt("Run the tests of the cart once more").run("make test", "PASS").reply("They pass.").save(home);
  return { home, prepare, run: () => runCli(["scan"], { home }) };
}

export default async function scan(bench: Bench): Promise<void> {
  // Generated transcripts have no counts of tokens, so the peers would have nothing to do on them.
  const { history } = bench;
  if (history) await firstScan(bench, "real transcripts", history, 3, peersOn(history, bench.scratch()));
  await firstScan(bench, "400 MB", generated(bench, 400 * MB), 3);
  const turn = await oneMoreTurn(bench, 10_000);
  const times = await race(turn, nodeAlone(turn.home), 5);
  bench.report({ work: "scan after one more turn, 10000 entries", beside: "node -e 0", ...times, goal: 10 });
  if (!bench.large) return;
  const grown = await race(await oneMoreTurn(bench, 100_000), turn, 3);
  bench.report({ work: "scan after one more turn, 100000 entries", beside: "itself at 10000", ...grown, goal: 1.5 });
  await firstScan(bench, "4 GB", generated(bench, 4000 * MB), 1);
  await firstScan(bench, "a 1 GB transcript with a 50 MB image", oneHugeTranscript(bench, 950 * MB), 1);
}
