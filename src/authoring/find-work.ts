// The ledger entries that a person means by an id, by some words, or by "this session".
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { findTranscripts } from "../capture/discover.ts";
import { ADAPTERS } from "../hosts/adapters.ts";
import { searchVault } from "../looking/search.ts";
import { entryAt } from "../lookup/find-entry.ts";
import { currentProject } from "../lookup/which-project.ts";
import { scan } from "../scanning/scan.ts";
import { listShards, readLedger } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";

/** Hosts give these to the commands that a session runs. */
const SESSION_VARIABLES = Object.values(ADAPTERS).flatMap(({ sessionIdVariable }) => sessionIdVariable ?? []);

/** The entry with this id or path, or else the best matches for these words, best first. */
export async function findEntries(vault: Vault, wanted: string): Promise<[LedgerEntry, ...LedgerEntry[]]> {
  const exact = await entryAt(vault, wanted);
  if (exact) return [exact];
  const { hits, isPartial } = await searchVault(vault, wanted, { kind: "ledger", limit: 4 });
  const found = await Promise.all(hits.map(({ path }) => entryAt(vault, path)));
  const [best, ...others] = found.filter((entry) => entry !== undefined);
  if (best && !isPartial) return [best, ...others];
  const near = best ? `; the nearest is ${best.id} (${best.title})` : "";
  throw new UserError(`no ledger entry matches ${JSON.stringify(wanted.slice(0, 200))}${near}`);
}

/** Scans first. With no id: the session that runs this command, or else the latest in this folder's project. */
export async function findSession(vault: Vault, given: string | undefined, folder: string): Promise<LedgerEntry[]> {
  await scan(vault, { transcripts: findTranscripts([]) });
  const id = given ?? SESSION_VARIABLES.map((name) => process.env[name]).find(Boolean);
  const project = id ? undefined : await currentProject(vault, folder);
  const shards = listShards(vault).filter((shard) => id || shard.project === project);
  const entries = (await readLedger(vault, shards))
    .filter(({ session, subagent }) => !subagent && session.startsWith(id ?? ""))
    .sort((a, b) => (a.ended < b.ended ? -1 : 1));
  const latest = entries.at(-1);
  if (latest) return entries.filter(({ session }) => session === latest.session);
  if (id) throw new UserError(`the ledger has no work of the session ${id}`);
  throw new UserError("no session is known in this folder; run this in the project, or pass --session ID");
}
