// Forks, copies and files that have grown give several versions of one episode. Which stands never depends on the
// order in which they were read.
import type { Episode } from "../../vault-schema/episode.ts";
import { groupBy } from "../../vault-schema/tally.ts";

/** Raise it when the same transcripts give better steps than they did, so that the entries there are get them too. */
export const READING = 5;

type Extent = Pick<Episode, "id" | "events" | "reading" | "ended" | "started" | "session" | "subagent" | "fragment">;

/** An episode, or a summary of one with its `detailOf`. */
export type Version = Extent & (Pick<Episode, "turns"> | { detail: number });

/** How many descriptions, arguments, refusers and costs its steps hold. */
export function detailOf(version: Version): number {
  if ("detail" in version) return version.detail;
  const steps = version.turns.flatMap((turn) => turn.steps);
  return steps.flatMap(({ description, args, refusedBy, cost }) => [description, args, refusedBy, cost]).filter(Boolean)
    .length;
}

/** Entries of the first reading do not name it. */
function readingOf({ reading = 1 }: Version): number {
  return reading;
}

/** It covers the same part of the session, and tells more of it. */
export function enriches(version: Version, other: Version): boolean {
  if (readingOf(version) !== readingOf(other)) return version.ended === other.ended && supersedes(version, other);
  return version.events === other.events && version.ended === other.ended && detailOf(version) > detailOf(other);
}

export function supersedes(version: Version, other: Version): boolean {
  // Two readings count events differently, so only the time tells which has got further.
  if (readingOf(version) !== readingOf(other)) {
    return version.ended === other.ended ? readingOf(version) > readingOf(other) : version.ended > other.ended;
  }
  if (version.events !== other.events) return version.events > other.events;
  if (version.ended !== other.ended) return version.ended > other.ended;
  if (detailOf(version) !== detailOf(other)) return enriches(version, other);
  return version.session < other.session;
}

export function longestVersions(episodes: Episode[]): Episode[] {
  const longest = new Map<string, Episode>();
  for (const episode of episodes) {
    const other = longest.get(episode.id);
    if (!other || supersedes(episode, other)) longest.set(episode.id, episode);
  }
  return [...longest.values()];
}

function liesWithin(part: Version, whole: Version): boolean {
  const isSameAgent = part.session === whole.session && part.subagent === whole.subagent;
  return isSameAgent && whole.started < part.started && whole.ended >= part.ended;
}

/** Fragments come from transcripts whose start was cut off. These are the ones whose whole episode is known as well. */
export function coveredFragments<T extends Version>(versions: T[]): T[] {
  const fragments = versions.filter(({ fragment }) => fragment);
  const sessions = new Set(fragments.map(({ session }) => session));
  const neighbours = versions.filter(({ session }) => sessions.has(session));
  return fragments.filter((fragment) => neighbours.some((whole) => liesWithin(fragment, whole)));
}

/** What an earlier reading took for a task of its own, and this one for the rest of the task before it. */
export function absorbed(stored: Version[], fresh: Version[], written: Set<string>): Version[] {
  const ids = new Set(fresh.map(({ id }) => id));
  const bySession = groupBy(
    fresh.filter(({ id }) => written.has(id)),
    ({ session }) => session,
  );
  return stored.filter(
    (old) =>
      readingOf(old) < READING &&
      !ids.has(old.id) &&
      bySession.get(old.session)?.some((whole) => liesWithin(old, whole)),
  );
}
