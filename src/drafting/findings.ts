import { extname } from "node:path";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { Finding, KnownText } from "../../vault-schema/finding.ts";
import { jsonHash } from "../../vault-schema/short-hash.ts";
import { groupBy, sum } from "../../vault-schema/tally.ts";
import { knownTextReader } from "../agents/known-text.ts";
import type { MinedProject } from "../mining/index.ts";
import { sideBySide } from "../threads/side-by-side.ts";
import { type Keyed, readCache, readKeyed, writeKeyed } from "../vault/cache.ts";
import { listShards, projectKey, type Shard } from "../vault/ledger.ts";
import { checkoutOf, type ProjectSummary, readProjects, summarize } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

/** A second thread is worth starting if all projects but the largest have this many entries between them. */
const ENTRIES_WORTH_A_HELPER = 400;
/** Each thread holds a whole project. Two that share 29,000 entries take a scan to 394 of its 400 MB. */
const MOST_ENTRIES_SIDE_BY_SIDE = 10_000;

interface MiningJob {
  project: ProjectSummary;
  shards: Shard[];
  entries?: LedgerEntry[];
  known: KnownText[];
}

type MiningInput = MiningJob & { key: string };

function keyOf({ shards, known }: MiningJob): string {
  return `${projectKey(shards)} ${jsonHash(known)}`;
}

async function readInputs(vault: Vault): Promise<MiningInput[]> {
  const [all, knownIn] = [listShards(vault), knownTextReader()];
  return (await readProjects(vault, all)).map((project) => {
    const job = { project, shards: shardsOf(project, all), known: knownIn(checkoutOf(project)) };
    return { ...job, key: keyOf(job) };
  });
}

function shardsOf({ name }: ProjectSummary, all: Shard[]): Shard[] {
  return all.filter(({ project }) => project === name);
}

async function* mineEach<Job extends MiningJob>(
  vault: Vault,
  inputs: Job[],
  meanwhile?: () => Promise<unknown>,
): AsyncGenerator<[Job, MinedProject]> {
  const { mineJob } = await import("./mining.worker.ts");
  const jobs = inputs.map((input) => ({ ...input, vault })).sort((a, b) => b.project.episodes - a.project.episodes);
  const sizes = jobs.map(({ project }) => project.episodes);
  const needsHelp = sum(sizes.slice(1)) >= ENTRIES_WORTH_A_HELPER && sum(sizes) <= MOST_ENTRIES_SIDE_BY_SIDE;
  const helper = needsHelp ? new URL(`./mining.worker${extname(import.meta.url)}`, import.meta.url) : undefined;
  yield* sideBySide(jobs, { run: mineJob, helper, meanwhile });
}

/** Fills the cache of patterns for a ledger that `commit` is about to begin, so that no helper waits for git. */
export async function mineWhileCommitting(vault: Vault, ledger: LedgerEntry[], commit: () => void): Promise<void> {
  const knownIn = knownTextReader();
  const jobs = [...groupBy(ledger, ({ project }) => project)].map(([name, entries]) => {
    const project = summarize(entries, { project: name });
    return { project, shards: [], entries, known: knownIn(checkoutOf(project)) };
  });
  async function meanwhile(): Promise<void> {
    commit();
    await readProjects(vault);
  }
  for await (const [{ project, known }, patterns] of mineEach(vault, jobs, meanwhile)) {
    const key = keyOf({ project, shards: shardsOf(project, listShards(vault)), known });
    writeKeyed(vault, `mined/${project.name}`, key, patterns);
  }
}

/**
 * Each project's patterns with all their sightings. Mining 4,000 entries takes three seconds, so only a project whose
 * entries or instructions have changed is mined again.
 */
export async function readPatterns(vault: Vault, inputs?: MiningInput[]): Promise<MinedProject[]> {
  const all = inputs ?? (await readInputs(vault));
  const mined = new Map(
    all.map(({ project: { name }, key }) => [name, readKeyed<MinedProject>(vault, `mined/${name}`, key)]),
  );
  const stale = all.filter(({ project }) => !mined.get(project.name));
  for await (const [{ project, key }, patterns] of mineEach(vault, stale))
    mined.set(project.name, writeKeyed(vault, `mined/${project.name}`, key, patterns));
  return [...mined.values()].map((patterns) => patterns ?? []);
}

/** Each with the hash of its pattern. */
type Written = [pattern: string, finding: Finding][];

/** A turn changes few patterns, so the others' findings are taken from `earlier`. */
async function writeOut(patterns: MinedProject[], earlier: Written = []): Promise<Written> {
  const { combinePatterns, findingOf } = await import("../mining/index.ts");
  const known = new Map(earlier);
  return combinePatterns(patterns.flat()).map((pattern) => {
    const hash = jsonHash(pattern);
    return [hash, known.get(hash) ?? findingOf(pattern)];
  });
}

/** What recurs in the ledger. The cache spares an idle scan loading the mining code and every project's patterns. */
export async function readFindings(vault: Vault): Promise<{ findings: Finding[]; projects: string[] }> {
  const inputs = await readInputs(vault);
  const key = inputs.map(({ key }) => key).join();
  const stored = readCache<Keyed<Written>>(vault, "findings");
  const written =
    stored?.key === key
      ? stored.value
      : writeKeyed(vault, "findings", key, await writeOut(await readPatterns(vault, inputs), stored?.value));
  return { findings: written.map(([, finding]) => finding), projects: inputs.map(({ project }) => project.name) };
}
