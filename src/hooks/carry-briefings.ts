// Any commit puts the briefings out of date. That of a turn which has taught nothing changes none of what they say.
import { readRecord } from "../agents/connections.ts";
import { readCache, writeCache } from "../vault/cache.ts";
import { branchesPath } from "../vault/git.ts";
import type { Located } from "../vault/machine-state.ts";
import { stampOf } from "../vault/stamp.ts";
import { type Briefing, briefingName } from "./briefing.ts";

/** By their names in the cache. There are none while the curator has work. */
export function readBriefings(vault: Located): [name: string, briefing: Briefing][] {
  return Object.keys(readRecord(vault).workplaces).flatMap((key) => {
    const briefing = readCache<Briefing>(vault, briefingName(key));
    return briefing ? [[briefingName(key), briefing]] : [];
  });
}

export function carryBriefings(vault: Located, briefings: [name: string, briefing: Briefing][]): void {
  const branches = branchesPath(vault.dir);
  const stamp = stampOf(branches);
  for (const [name, briefing] of briefings)
    writeCache(vault, name, { ...briefing, stamps: { ...briefing.stamps, [branches]: stamp } });
}
