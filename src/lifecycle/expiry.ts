// Which old ledger entries support nothing.
import { appliesTo } from "../../vault-schema/contents.ts";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { ledgerId } from "../../vault-schema/ledger-entry.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import { idlenessOf } from "./idleness.ts";
import type { Life } from "./report.ts";

export interface Support {
  /** The ids of entries that a pattern, a draft or a skill rests on. */
  cited: Set<string | undefined>;
  /** The skills whose idle days are being counted, and from which day. */
  timers: { projects: string[]; since: string }[];
}

/** `paths` are those of the runs and sightings of drafts, skills and patterns. */
export function supportOf(lives: Life[], paths: string[]): Support {
  const occasions = lives.flatMap(({ record }) => [
    ...record.uses,
    ...record.byHand,
    ...record.failedLoads,
    ...record.failures,
  ]);
  const timers = lives.flatMap((life) => {
    const { onTimer, since } = idlenessOf(life, life.record, {});
    return onTimer && !life.skill.archived ? [{ projects: life.skill.projects, since }] : [];
  });
  return { cited: new Set([...paths, ...occasions.map(({ path }) => path)].map(ledgerId)), timers };
}

/** Of one month of a project. Mining reads a session as one line of work, so a session stays or goes whole. */
export function expirable(entries: LedgerEntry[], { cited, timers }: Support): LedgerEntry[] {
  const isCited = ({ id, highlights, turns }: LedgerEntry): boolean =>
    cited.has(id) || highlights.length > 0 || turns.some(({ request }) => request);
  const needed = new Set(entries.filter(isCited).map(({ session }) => session));
  const keepOne = (group: LedgerEntry[]): void => {
    if (group[0] && !group.some(({ session }) => needed.has(session))) needed.add(group[0].session);
  };
  for (const [day, group] of groupBy(entries, ({ started }) => started.slice(0, 10))) {
    if (timers.some((timer) => day > timer.since && appliesTo(timer, group[0]?.project))) keepOne(group);
  }
  // A folder belongs to its project by the remotes seen in it, so what stays must still show them.
  const folders = new Set(entries.filter(({ session }) => needed.has(session)).map(({ folder }) => folder));
  const withRemotes = entries.filter(({ folder, remotes }) => folders.has(folder) && remotes.length > 0);
  for (const group of groupBy(withRemotes, ({ folder, remotes }) => `${folder} ${remotes}`).values()) keepOne(group);
  return entries.filter(({ session }) => !needed.has(session));
}
