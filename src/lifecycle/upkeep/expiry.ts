import { entriesOfRun } from "../../../vault-schema/finding.ts";
import { isEditedEntry } from "../../../vault-schema/ledger-entry.ts";
import { DAY, timestamp } from "../../../vault-schema/time.ts";
import type { Situation } from "../../curator/verdict.ts";
import { readPatterns } from "../../drafting/findings.ts";
import { counted } from "../../text/wording.ts";
import { readCache, writeCache } from "../../vault/cache.ts";
import { readText } from "../../vault/files.ts";
import { listShards, readShard } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { expirable, supportOf } from "../expiry.ts";
import type { Move } from "../plan.ts";
import { readUsage } from "../usage.ts";

/** Whole months only. One in which nothing was left to expire is not read again while it stays as it is. */
export async function planExpiry(vault: Vault, { contents, decisions, settings, now }: Situation): Promise<Move[]> {
  const firstKept = timestamp(Math.max(0, now - settings.ledger.expire_days * DAY)).slice(0, 7);
  // Once a month all are looked at again, since what they supported may be gone.
  const cacheName = `expired-${firstKept}`;
  const cleared = readCache<string[]>(vault, cacheName) ?? [];
  const old = listShards(vault).filter(({ folder, tree }) => folder.slice(-7) < firstKept && !cleared.includes(tree));
  if (old.length === 0) return [];

  const { lives } = await readUsage(vault, contents, decisions);
  const runs = [...contents.drafts, ...contents.skills, ...contents.archive].flatMap((lesson) => lesson.runs);
  const sightings = (await readPatterns(vault)).flat().flatMap((pattern) => pattern.sightings);
  const support = supportOf(lives, [...runs, ...sightings].flatMap(entriesOfRun));
  const paths: string[] = [];
  for (const shard of old) {
    const entries = expirable(await readShard(vault, shard), support);
    const untouched = entries.filter(({ path }) => !isEditedEntry(readText(vault.dir, path) ?? ""));
    if (untouched.length === 0) cleared.push(shard.tree);
    for (const { path } of untouched) paths.push(path);
  }
  writeCache(vault, cacheName, cleared);
  const reason = `${counted(paths.length, "entry", "entries")} from before ${firstKept} supported nothing`;
  return paths.length > 0 ? [{ action: "expire", name: "ledger", reason, paths }] : [];
}
