import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { latest } from "../../vault-schema/time.ts";
import { deriveFromShards, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";

/** By a draft's path: when its newest run began. Its own dates say only when a scan wrote it, perhaps months later. */
export async function readLastSeen(
  vault: Vault,
  lessons: (Draft | Skill)[],
  shards: Shard[],
): Promise<Map<string, string>> {
  const drafts = lessons.filter(({ kind }) => kind === "draft");
  const cited = new Set(drafts.flatMap(({ runs }) => runs.map(({ path }) => path.slice(0, path.lastIndexOf("/")))));
  const months = await deriveFromShards(
    vault,
    "started",
    (entries) => entries.map(({ path, started }): [string, string] => [path, started]),
    shards.filter(({ folder }) => cited.has(folder)),
  );
  const started = new Map(months.flat());
  return new Map(
    drafts.flatMap(({ path, runs }) => {
      const time = latest(runs.map((run) => started.get(run.path)));
      return time ? [[path, time]] : [];
    }),
  );
}
