// Forks, copies and files that have grown give several versions of one episode. Which stands never depends on the
// order in which they were read.
import type { Episode } from "../../vault-schema/episode.ts";

export type Version = Pick<Episode, "id" | "events" | "ended" | "started" | "session" | "subagent" | "fragment">;

export function supersedes(version: Version, other: Version): boolean {
  if (version.events !== other.events) return version.events > other.events;
  if (version.ended !== other.ended) return version.ended > other.ended;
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
