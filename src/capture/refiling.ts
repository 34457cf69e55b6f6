// What it means for the projects when entries move from one to another.
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import { tally } from "./projects/facts.ts";

/** From the name of a project that all its entries have left to the one under which most of them now lie. */
export type Renames = Map<string, string>;

export interface Refiling {
  renames: Renames;
  /** For each project whose entries now lie in several, those that carry on what was decided for it as a whole. */
  splits: Map<string, string[]>;
  /** By an entry's id, for all entries of those projects. */
  projects: Map<string, string>;
}

type Refiled = Pick<LedgerEntry, "id" | "project" | "remotes"> & { to: string };

/** `entries` are all those of the projects that lose or gain one. */
export function refilingOf(entries: Refiled[]): Refiling {
  const refiling: Refiling = { renames: new Map(), splits: new Map(), projects: new Map() };
  const before = groupBy(entries, ({ project }) => project);
  for (const [old, own] of before) {
    const targets = tally(own.map(({ to }) => [to, 1])).map(([name]) => name);
    const main = targets.includes(old) ? old : (targets[0] ?? old);
    if (main !== old) refiling.renames.set(old, main);
    if (targets.length === 1) continue;
    // A session that was only guessed to be this project's takes nothing along when it turns out to be another's.
    const isHeir = (name: string): boolean =>
      !before.has(name) && own.some(({ to, remotes }) => to === name && remotes.length > 0);
    refiling.splits.set(old, [main, ...targets.filter((name) => name !== main && isHeir(name))]);
    for (const { id, to } of own) refiling.projects.set(id, to);
  }
  return refiling;
}
