// Mining must grow in step with the ledger, whatever its shape.
import { combinePatterns, findingOf, mineProject } from "../../../src/mining/index.ts";
import type { LedgerEntry } from "../../../vault-schema/episode.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { generateLedger } from "../../generate/ledger.ts";
import type { Bench } from "../bench.ts";
import { race } from "../measure.ts";

const GOAL = 15;
const LONG_EPISODE = 2000;

function mine(entries: LedgerEntry[]): void {
  const projects = [...groupBy(entries, ({ project }) => project).values()];
  combinePatterns(projects.flatMap((own) => mineProject(own, []))).map(findingOf);
}

/** Episodes of one turn and 2,000 steps, made of the work of many ordinary ones. */
function longEpisodes(seed: number, count: number): LedgerEntry[] {
  const ordinary = generateLedger({ seed, entries: count * LONG_EPISODE, projects: 1 });
  const steps = ordinary.flatMap(({ turns }) => turns.flatMap((turn) => turn.steps));
  return ordinary.slice(0, count).map((entry, index) => {
    const own = steps.slice(index * LONG_EPISODE, (index + 1) * LONG_EPISODE);
    return { ...entry, session: entry.id, turns: [{ prompt: entry.title, steps: own }] };
  });
}

export default async function mining({ seed, report }: Bench): Promise<void> {
  const shapes: [what: string, fewer: number, make: (count: number) => LedgerEntry[]][] = [
    ["episodes in 10 projects", 1000, (entries) => generateLedger({ seed, entries, projects: 10 })],
    ["episodes in one project", 1000, (entries) => generateLedger({ seed, entries, projects: 1 })],
    ["episodes of 2,000 steps", 3, (count) => longEpisodes(seed, count)],
  ];
  for (const [what, fewer, make] of shapes) {
    const [few, many] = [make(fewer), make(10 * fewer)];
    const times = await race({ run: () => mine(many) }, { run: () => mine(few) }, 5);
    const work = `Mine ${many.length.toLocaleString("en")} ${what}`;
    report({ work, beside: "a tenth as many", goal: GOAL, ...times });
  }
}
