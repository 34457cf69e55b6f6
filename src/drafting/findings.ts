import { extname } from "node:path";
import type { Finding, KnownText } from "../../vault-schema/finding.ts";
import { jsonHash } from "../../vault-schema/short-hash.ts";
import { sum } from "../../vault-schema/tally.ts";
import { knownTextReader } from "../agents/known-text.ts";
import type { MinedProject } from "../mining/index.ts";
import { sideBySide } from "../threads/side-by-side.ts";
import { cached, readKeyed, writeKeyed } from "../vault/cache.ts";
import { listShards, projectKey, type Shard } from "../vault/ledger.ts";
import { checkoutOf, type ProjectSummary, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

/** Beside those of the largest project. Fewer are mined before a helper has warmed up. */
const ENTRIES_WORTH_A_HELPER = 400;
/** Each thread holds a whole project. Two that share 29,000 entries take a scan to 394 of its 400 MB. */
const MOST_ENTRIES_SIDE_BY_SIDE = 10_000;

interface MiningInput {
  project: ProjectSummary;
  shards: Shard[];
  known: KnownText[];
  key: string;
}

async function readInputs(vault: Vault): Promise<MiningInput[]> {
  const [all, knownIn] = [listShards(vault), knownTextReader()];
  return (await readProjects(vault, all)).map((project) => {
    const shards = all.filter((shard) => shard.project === project.name);
    const known = knownIn(checkoutOf(project));
    return { project, shards, known, key: `${projectKey(shards)} ${jsonHash(known)}` };
  });
}

async function* mineEach(vault: Vault, inputs: MiningInput[]): AsyncGenerator<[MiningInput, MinedProject]> {
  const { mineJob } = await import("./mining.worker.ts");
  const jobs = inputs.map((input) => ({ ...input, vault })).sort((a, b) => b.project.episodes - a.project.episodes);
  const sizes = jobs.map(({ project }) => project.episodes);
  const needsHelp = sum(sizes.slice(1)) >= ENTRIES_WORTH_A_HELPER && sum(sizes) <= MOST_ENTRIES_SIDE_BY_SIDE;
  const helper = needsHelp ? new URL(`./mining.worker${extname(import.meta.url)}`, import.meta.url) : undefined;
  yield* sideBySide(jobs, { run: mineJob, helper });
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

/** What recurs in the ledger. The cache spares an idle scan loading the mining code and every project's patterns. */
export async function readFindings(vault: Vault): Promise<{ findings: Finding[]; projects: string[] }> {
  const inputs = await readInputs(vault);
  const key = inputs.map(({ key }) => key).join();
  const findings = await cached(vault, "findings", key, async () => {
    const { combinePatterns, findingOf } = await import("../mining/index.ts");
    return combinePatterns((await readPatterns(vault, inputs)).flat()).map((pattern) => findingOf(pattern));
  });
  return { findings, projects: inputs.map(({ project }) => project.name) };
}
