// All that an idle SessionStart needs, worked out by the last background scan: one small file per workplace.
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

export interface Briefing extends Opening {
  hosts: HostName[];
  /** By path from the vault. While these are unchanged, and the time is within these two, the curator has no work. */
  stamps: Record<string, string>;
  madeAt: number;
  dueAt: number;
}

export function briefingName(workplaceKey: string): string {
  return `briefings/${workplaceKey}`;
}

export function currentBriefing(vault: Located, workplaceKey: string): Briefing | undefined {
  const briefing = readCache<Briefing>(vault, briefingName(workplaceKey));
  const now = Date.now();
  if (!briefing?.stamps || !(briefing.madeAt <= now && now < briefing.dueAt)) return undefined;
  const isUnchanged = Object.entries(briefing.stamps).every(
    ([path, stamp]) => stampOf(join(vault.dir, path)) === stamp,
  );
  return isUnchanged ? briefing : undefined;
}
