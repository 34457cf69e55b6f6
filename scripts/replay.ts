// node scripts/replay.ts HISTORY…
// Learns from each project's earlier sessions, and reports how much of the later ones that would have covered.
// With TOTALS=1 it prints the last row alone.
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
  const outOf = (part: keyof Coverage, whole: keyof Coverage): string => `${figure(part)} of ${figure(whole)}`;
  const cells = [
    figure("sessions"),
    outOf("runsCovered", "runs"),
    outOf("warned", "failures"),
    figure("curable"),
    figure("lines"),
    outOf("linesBorneOut", "linesTried"),
  ];
  return `| ${[name, ...cells].join(" | ")} |`;
}

console.log(
  "| Project | Sessions | Later runs covered | Repeated failures warned of | Cured with no edit | Lines | Borne out |",
);
console.log("|---|--:|--:|--:|--:|--:|--:|");
if (!process.env.TOTALS) for (const { name, coverage } of projects) console.log(row(name, (key) => coverage[key]));
console.log(row("All", (key) => sum(projects.map(({ coverage }) => coverage[key]))));
