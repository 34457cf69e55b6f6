// A first scan takes about as long to commit its entries as to mine them, so another thread mines meanwhile.
import { extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { KnownText } from "../../vault-schema/finding.ts";
import { knownTextReader } from "../agents/known-text.ts";
import { groupBy } from "../capture/projects/facts.ts";
import type { SpareThread } from "../capture/spare-thread.ts";
import type { MinedProject } from "../mining/index.ts";
import { checkoutOf, type ProjectSummary, summarize } from "../vault/projects.ts";

export interface MiningJob {
  name: string;
  entries: LedgerEntry[];
  known: KnownText[];
}

export interface MiningAhead {
  /** Nothing if the project has turned out other than it was taken to be, or the thread has failed. */
  patternsOf(project: ProjectSummary, known: KnownText[]): Promise<MinedProject | undefined>;
}

/** Takes all the entries of projects that are new to the ledger. */
export function mineAhead(thread: SpareThread, all: LedgerEntry[]): MiningAhead {
  const knownIn = knownTextReader();
  const jobs = [...groupBy(all, ({ project }) => [project])].map(
    ([name, entries]): MiningJob => ({
      name,
      entries,
      known: knownIn(checkoutOf(summarize(entries, { project: name }))),
    }),
  );
  const module = new URL(`./mining.lazy${extname(import.meta.url)}`, import.meta.url).href;
  const mined = thread.run<MinedProject[]>({ module, input: jobs });
  return {
    async patternsOf({ name, episodes }, known) {
      const index = jobs.findIndex(
        (job) => job.name === name && job.entries.length === episodes && isDeepStrictEqual(job.known, known),
      );
      return index < 0 ? undefined : (await mined)?.[index];
    },
  };
}
