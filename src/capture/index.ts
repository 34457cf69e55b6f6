import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { ledgerPath } from "../../vault-schema/ledger-entry.ts";
import { findTranscripts } from "./discover.ts";
import { exclusionFrom } from "./exclusion.ts";
import { factsOf } from "./projects/facts.ts";
import { assignProjects } from "./projects/index.ts";
import { sessionsOf } from "./projects/sessions.ts";
import { readTranscript } from "./transcript.ts";
import { coveredFragments, longestVersions } from "./versions.ts";

/** The ledger that a first scan of these files and folders would write, in memory and in the order of its paths. */
export function readHistory(paths: string[]): LedgerEntry[] {
  const exclusion = exclusionFrom({ projects: [], paths: [] });
  const all = longestVersions(
    findTranscripts(paths).files.flatMap(({ path }) => readTranscript(path, exclusion).episodes),
  );
  const covered = new Set(coveredFragments(all));
  const episodes = all.filter((episode) => !covered.has(episode));
  const projects = assignProjects(episodes.map(factsOf), sessionsOf(episodes));
  const entries = episodes.map((episode) => {
    const project = projects.of(episode) ?? "";
    return { ...episode, project, path: ledgerPath(project, episode) };
  });
  return entries.sort((a, b) => (a.path < b.path ? -1 : 1));
}
