// node scripts/replay.ts HISTORY…
// Learns from the first 60% of each project's sessions, and reports how much of the rest the drafts would have covered.
import { readHistory } from "../src/capture/index.ts";
import { groupBy, sum } from "../vault-schema/tally.ts";
import { type Coverage, coverageOf } from "./replay/coverage.ts";

/** With fewer, the first 60% cannot hold a pattern and still leave a session to try it on. */
const MIN_SESSIONS = 5;

const paths = process.argv.slice(2);
if (paths.length === 0) {
  console.error("usage: node scripts/replay.ts HISTORY…");
  process.exit(2);
}

const projects = [...groupBy(readHistory(paths), ({ project }) => project)]
  .map(([name, entries]) => ({ name, coverage: coverageOf(entries) }))
  .filter(({ coverage }) => coverage.sessions >= MIN_SESSIONS);

function row(name: string, figure: (key: keyof Coverage) => number): string {
  const runs = `${figure("runsCovered")} of ${figure("runs")}`;
  const failures = `${figure("failuresCovered")} of ${figure("failures")}`;
  return `| ${[name, figure("sessions"), figure("drafts"), runs, failures, figure("failuresFixed")].join(" | ")} |`;
}

console.log("| Project | Sessions | Drafts | Later runs covered | Repeated failures covered | Cured by that fix |");
console.log("|---|--:|--:|--:|--:|--:|");
for (const { name, coverage } of projects) console.log(row(name, (key) => coverage[key]));
console.log(row("All", (key) => sum(projects.map(({ coverage }) => coverage[key]))));
