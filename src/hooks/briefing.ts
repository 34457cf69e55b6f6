// What the last background scan has worked out for the next SessionStart.
import { isAbsolute } from "node:path";
import type { HostName } from "../hosts/index.ts";
import { readCache } from "../vault/cache.ts";
import type { Located } from "../vault/machine-state.ts";
import { stampOf } from "../vault/stamp.ts";

/** Something to tell the person, once or at most once in `everyMs`. */
export interface Notice {
  key: string;
  text: string;
  everyMs?: number;
}

/** Without `everyMs`, a notice may come again after some weeks. With this, it never does. */
export const ONCE = Number.MAX_SAFE_INTEGER;

/** What the model is told at the start. */
export interface Context {
  text: string;
  /** The `fileKey` of the text, which takes too long to work out in an idle start. */
  key: string;
  /** The names of the handbooks whose lines are in the text. */
  handbooks: string[];
}

/** What a session in one workplace is told. */
export interface Opening {
  project: string | undefined;
  /** By host, since each reads other files of the project by itself. */
  contexts: Partial<Record<HostName, Context>>;
  notices: Notice[];
}

/**
 * All that an idle start needs: one small file per workplace. While the stamps are unchanged, and the time is between
 * `madeAt` and `dueAt`, the curator would have nothing to do.
 */
export interface Briefing extends Opening {
  hosts: HostName[];
  /** Where the vault lay. If it has moved, so must the links. */
  dir: string;
  /** What tells that a file has changed, by its path. Paths inside the vault are relative to `dir`. */
  stamps: Record<string, string>;
  madeAt: number;
  dueAt: number;
}

export function briefingName(key: string): string {
  return `briefings/${key}`;
}

/** Without `join`, which would take as long as the look at the file. */
export function stampIn({ dir }: Located, path: string): string {
  return stampOf(isAbsolute(path) ? path : `${dir}/${path}`);
}

export function isCurrent(vault: Located, { dir, madeAt, dueAt, stamps }: Briefing): boolean {
  const now = Date.now();
  if (dir !== vault.dir || !(madeAt <= now && now < dueAt)) return false;
  for (const path in stamps) if (stampIn(vault, path) !== stamps[path]) return false;
  return true;
}

export function currentBriefing(vault: Located, key: string): Briefing | undefined {
  const briefing = readCache<Briefing>(vault, briefingName(key));
  return briefing && isCurrent(vault, briefing) ? briefing : undefined;
}
