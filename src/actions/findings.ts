import type { Finding } from "../../vault-schema/finding.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { readKnownText } from "../agents/known-text.ts";
import { cached } from "../vault/cache.ts";
import { listShards, readLedger } from "../vault/ledger.ts";
import { checkoutOf, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

/** What the ledger holds that recurs. Only projects whose entries or instructions have changed are mined again. */
export async function readFindings(vault: Vault): Promise<{ findings: Finding[]; projects: string[] }> {
  const all = listShards(vault);
  const inputs = (await readProjects(vault, all)).map((project) => {
    const shards = all.filter((shard) => shard.project === project.name);
    const known = readKnownText(checkoutOf(project));
    return { name: project.name, shards, known, key: shortHash(JSON.stringify([shards, known])) };
  });
  const findings = await cached(vault, "findings", inputs.map(({ key }) => key).join(), async () => {
    const { combineFindings, mineProject } = await import("../mining/index.ts");
    const mined = [];
    for (const { name, shards, known, key } of inputs) {
      mined.push(
        await cached(vault, `mined/${name}`, key, async () => mineProject(await readLedger(vault, shards), known)),
      );
    }
    return combineFindings(mined);
  });
  return { findings, projects: inputs.map(({ name }) => name) };
}
