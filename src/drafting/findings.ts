import type { Finding, KnownText } from "../../vault-schema/finding.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { knownTextReader } from "../agents/known-text.ts";
import type { MinedProject } from "../mining/index.ts";
import { cached } from "../vault/cache.ts";
import { listShards, readLedger, type Shard } from "../vault/ledger.ts";
import { checkoutOf, type ProjectSummary, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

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
    return { project, shards, known, key: shortHash(JSON.stringify([shards, known])) };
  });
}

/**
 * Each project's patterns with all their sightings. Mining 4,000 entries takes three seconds, so only a project whose
 * entries or instructions have changed is mined again.
 */
export async function readPatterns(vault: Vault, inputs?: MiningInput[]): Promise<MinedProject[]> {
  const { mineProject } = await import("../mining/index.ts");
  const mined = [];
  for (const { project, shards, known, key } of inputs ?? (await readInputs(vault))) {
    const mine = async (): Promise<MinedProject> => mineProject(await readLedger(vault, shards), known);
    mined.push(await cached(vault, `mined/${project.name}`, key, mine));
  }
  return mined;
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
