import type { Finding, KnownText } from "../../vault-schema/finding.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { knownTextReader } from "../agents/known-text.ts";
import type { MinedProject } from "../mining/index.ts";
import { cached, readCache, writeCache } from "../vault/cache.ts";
import { listShards, readLedger, type Shard } from "../vault/ledger.ts";
import { checkoutOf, type ProjectSummary, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";
import type { MiningAhead } from "./mining-ahead.ts";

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

/** Each project's patterns with all their sightings. Only projects whose entries or instructions have changed are mined again. */
export async function readPatterns(vault: Vault, inputs?: MiningInput[], ahead?: MiningAhead): Promise<MinedProject[]> {
  const { mineProject } = await import("../mining/index.ts");
  const mined = [];
  for (const { project, shards, known, key } of inputs ?? (await readInputs(vault))) {
    const mine = async (): Promise<MinedProject> =>
      (await ahead?.patternsOf(project, known)) ?? mineProject(await readLedger(vault, shards), known);
    mined.push(await cached(vault, `mined/${project.name}`, key, mine));
  }
  return mined;
}

interface StoredFindings {
  key: string;
  /** Best first, each with the hash of its pattern. */
  byPattern: [hash: string, finding: Finding][];
}

/** A turn changes few patterns, and only those are put into words again. */
async function wordFindings(mined: MinedProject[], earlier?: StoredFindings): Promise<StoredFindings["byPattern"]> {
  const { combinePatterns, findingOf } = await import("../mining/index.ts");
  const known = new Map(earlier?.byPattern);
  return combinePatterns(mined.flat()).map((pattern) => {
    const hash = shortHash(JSON.stringify(pattern), 16);
    return [hash, known.get(hash) ?? findingOf(pattern)];
  });
}

/** What the ledger holds that recurs. */
export async function readFindings(
  vault: Vault,
  ahead?: MiningAhead,
): Promise<{ findings: Finding[]; projects: string[] }> {
  const inputs = await readInputs(vault);
  const key = inputs.map(({ key }) => key).join();
  let stored = readCache<StoredFindings>(vault, "findings");
  if (stored?.key !== key) {
    stored = { key, byPattern: await wordFindings(await readPatterns(vault, inputs, ahead), stored) };
    writeCache(vault, "findings", stored);
  }
  return {
    findings: stored.byPattern.map(([, finding]) => finding),
    projects: inputs.map(({ project }) => project.name),
  };
}
