import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { latest } from "../../vault-schema/time.ts";
import { deriveFromShards, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";

/** The folders of the last month in which it has runs, one for each project. */
function lastMonthOf({ runs }: Draft | Skill): string[] {
  const folders = runs.map(({ path }) => path.slice(0, path.lastIndexOf("/")));
  const last = folders
    .map((folder) => folder.slice(-"yyyy-mm".length))
    .sort()
    .at(-1);
  return folders.filter((folder) => last && folder.endsWith(last));
}

/** By a draft's path: when its newest run began. Its own dates say only when a scan wrote it, perhaps months later. */
export function lastSeenAmong(
  lessons: (Draft | Skill)[],
  startOf: (entryPath: string) => string | undefined,
): Map<string, string> {
  return new Map(
    lessons.flatMap(({ kind, path, runs }) => {
      const time = kind === "draft" && latest(runs.map((run) => startOf(run.path)));
      return time ? [[path, time]] : [];
    }),
  );
}

/** When each draft was last seen, reading only the months of the ledger that the drafts cite last. */
export async function readLastSeen(
  vault: Vault,
  lessons: (Draft | Skill)[],
  shards: Shard[],
): Promise<Map<string, string>> {
  const drafts = lessons.filter(({ kind }) => kind === "draft");
  const cited = new Set(drafts.flatMap(lastMonthOf));
  const months = await deriveFromShards(
    vault,
    "started",
    (entries) => entries.map(({ path, started }): [string, string] => [path, started]),
    shards.filter(({ folder }) => cited.has(folder)),
  );
  const started = new Map(months.flat());
  return lastSeenAmong(drafts, (path) => started.get(path));
}
