import type { Finding, KnownText } from "../../vault-schema/finding.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { readKnownText } from "../agents/known-text.ts";
import type { MinedProject } from "../mining/index.ts";
import { cached } from "../vault/cache.ts";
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
  const all = listShards(vault);
  return (await readProjects(vault, all)).map((project) => {
    const shards = all.filter((shard) => shard.project === project.name);
    const known = readKnownText(checkoutOf(project));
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

/** What the ledger holds that recurs. */
export async function readFindings(
  vault: Vault,
  ahead?: MiningAhead,
): Promise<{ findings: Finding[]; projects: string[] }> {
  const inputs = await readInputs(vault);
  const findings = await cached(vault, "findings", inputs.map(({ key }) => key).join(), async () => {
    const { combineFindings } = await import("../mining/index.ts");
    return combineFindings(await readPatterns(vault, inputs, ahead));
  });
  return { findings, projects: inputs.map(({ project }) => project.name) };
}
