import { type MinedProject, mineProject } from "../mining/index.ts";
import type { MiningJob } from "./mining-ahead.ts";

export default function mineAll(jobs: MiningJob[]): MinedProject[] {
  return jobs.map(({ entries, known }) => mineProject(entries, known));
}
