// What the last background scan has worked out for the next SessionStart.
import { join } from "node:path";
import type { HostName } from "../agents/hosts.ts";
import { readCache } from "../vault/cache.ts";
import type { Located } from "../vault/machine-state.ts";
import { stampOf } from "../vault/stamp.ts";

/** Something to tell the person, once or at most once in `everyMs`. */
export interface Notice {
  key: string;
  text: string;
  everyMs?: number;
}

/** What a session in one workplace is told. */
export interface Opening {
  project: string | undefined;
  rules: string | undefined;
  notices: Notice[];
}

/** While the stamps are unchanged, and the time is within these two, the curator would decide the same. */
export interface Perishable {
  /** By path from the vault. */
  stamps: Record<string, string>;
  madeAt: number;
  dueAt: number;
}

/** All that an idle start needs: one small file per workplace. */
export interface Briefing extends Opening, Perishable {
  hosts: HostName[];
}

/** In place of the workplaces' briefings, while the curator has work. */
export const PREPARED = "prepared";

export function briefingName(key: string): string {
  return `briefings/${key}`;
}

export function currentBriefing<T extends Perishable = Briefing>(vault: Located, key: string): T | undefined {
  const briefing = readCache<T>(vault, briefingName(key));
  const now = Date.now();
  if (!briefing?.stamps || !(briefing.madeAt <= now && now < briefing.dueAt)) return undefined;
  const isUnchanged = Object.entries(briefing.stamps).every(
    ([path, stamp]) => stampOf(join(vault.dir, path)) === stamp,
  );
  return isUnchanged ? briefing : undefined;
}
