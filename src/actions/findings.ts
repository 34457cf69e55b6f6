import type { Finding, KnownText } from "../../vault-schema/finding.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { readKnownText } from "../agents/known-text.ts";
import type { MinedProject } from "../mining/index.ts";
import { cached } from "../vault/cache.ts";
import { listShards, readLedger, type Shard } from "../vault/ledger.ts";
import { checkoutOf, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

interface MiningInput {
  name: string;
  shards: Shard[];
  known: KnownText[];
  key: string;
}

async function readInputs(vault: Vault): Promise<MiningInput[]> {
  const all = listShards(vault);
  return (await readProjects(vault, all)).map((project) => {
    const shards = all.filter((shard) => shard.project === project.name);
    const known = readKnownText(checkoutOf(project));
    return { name: project.name, shards, known, key: shortHash(JSON.stringify([shards, known])) };
  });
}

/** Each project's patterns with all their sightings. Only projects whose entries or instructions have changed are mined again. */
export async function readPatterns(vault: Vault, inputs?: MiningInput[]): Promise<MinedProject[]> {
  const { mineProject } = await import("../mining/index.ts");
  const mined = [];
  for (const { name, shards, known, key } of inputs ?? (await readInputs(vault))) {
    mined.push(
      await cached(vault, `mined/${name}`, key, async () => mineProject(await readLedger(vault, shards), known)),
    );
  }
  return mined;
}

/** What the ledger holds that recurs. */
export async function readFindings(vault: Vault): Promise<{ findings: Finding[]; projects: string[] }> {
  const inputs = await readInputs(vault);
  const findings = await cached(vault, "findings", inputs.map(({ key }) => key).join(), async () => {
    const { combineFindings } = await import("../mining/index.ts");
    return combineFindings(await readPatterns(vault, inputs));
  });
  return { findings, projects: inputs.map(({ name }) => name) };
}
