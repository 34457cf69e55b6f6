// Any commit puts the briefings out of date. That of a turn which has taught nothing changes none of what they say.
import { readRecord } from "../agents/connections.ts";
import { readCache, writeCache } from "../vault/cache.ts";
import { branchesPath, readHead, resolveCommit } from "../vault/git.ts";
import type { Located } from "../vault/machine-state.ts";
import { stampOf } from "../vault/stamp.ts";
import { type Briefing, briefingName, isCurrent } from "./briefing.ts";

/** Where the vault's branch stood. */
interface Mark {
  stamp: string;
  head: string | undefined;
}

export function markOf({ dir }: Located): Mark {
  return { stamp: stampOf(branchesPath(dir)), head: readHead(dir) };
}

/** False if anything else has changed since they were written. Where there are none, the curator has work, and still has. */
export function carryBriefings(vault: Located, before: Mark, isRecorded: boolean): boolean {
  const branches = branchesPath(vault.dir);
  const stamp = stampOf(branches);
  if (resolveCommit(vault.dir, isRecorded ? "HEAD~" : "HEAD") !== before.head) return false;
  const names = Object.keys(readRecord(vault).workplaces).map(briefingName);
  return names.every((name) => {
    const briefing = readCache<Briefing>(vault, name);
    if (!briefing) return true;
    const carried = { ...briefing, stamps: { ...briefing.stamps, [branches]: stamp } };
    if (briefing.stamps[branches] !== before.stamp || !isCurrent(vault, carried)) return false;
    writeCache(vault, name, carried);
    return true;
  });
}
