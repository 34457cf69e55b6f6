// Forks, copies and files that have grown give several versions of one episode. Which stands never depends on the
// order in which they were read.
import type { Episode } from "../../vault-schema/episode.ts";

type Extent = Pick<Episode, "id" | "events" | "ended" | "started" | "session" | "subagent" | "fragment">;

/** An episode, or a summary of one with its `detailOf`. */
export type Version = Extent & (Pick<Episode, "turns"> | { detail: number });

/** How many descriptions, arguments, refusers and costs its steps hold. */
export function detailOf(version: Version): number {
  if ("detail" in version) return version.detail;
  const steps = version.turns.flatMap((turn) => turn.steps);
  return steps.flatMap(({ description, args, refusedBy, cost }) => [description, args, refusedBy, cost]).filter(Boolean)
    .length;
}

/** It covers the same events, and tells more of them. */
export function enriches(version: Version, other: Version): boolean {
  return version.events === other.events && version.ended === other.ended && detailOf(version) > detailOf(other);
}

export function supersedes(version: Version, other: Version): boolean {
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

/** Fragments come from transcripts whose start was cut off. These are the ones whose whole episode is known as well. */
export function coveredFragments<T extends Version>(versions: T[]): T[] {
  const fragments = versions.filter(({ fragment }) => fragment);
  const sessions = new Set(fragments.map(({ session }) => session));
  const neighbours = versions.filter(({ session }) => sessions.has(session));
  return fragments.filter((fragment) =>
    neighbours.some(
      ({ session, subagent, started, ended }) =>
        session === fragment.session &&
        subagent === fragment.subagent &&
        started < fragment.started &&
        ended >= fragment.ended,
    ),
  );
}
