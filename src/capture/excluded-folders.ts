// A project's name may show only once its folders are joined, or in a push long after the session began.
import type { Episode } from "../../vault-schema/episode.ts";
import { unique } from "../../vault-schema/tally.ts";
import { pathKey } from "../text/paths.ts";
import type { Vault } from "../vault/vault.ts";
import { exclusionFrom } from "./exclusion.ts";
import { ledgerFacts, projectsWith } from "./ledger-projects.ts";
import { type CaptureMemory, keyOf } from "./memory.ts";
import type { Place } from "./place.ts";
import { cloneFolder } from "./projects/layout.ts";

function folderKey({ folder, anyCase }: Pick<Place, "folder" | "anyCase">, remote = ""): string {
  return keyOf(cloneFolder(pathKey(folder, anyCase)) + remote);
}

/**
 * Adds to `memory`, and returns the test for work in an excluded project. In a folder that such a project shares with
 * another, only a session that shows the other's remote is kept.
 */
export async function learnExcludedFolders(
  vault: Vault,
  memory: CaptureMemory,
  episodes: Episode[],
): Promise<(work: Place & { session?: string }) => boolean> {
  if (vault.settings.exclude.projects.length === 0) return () => false;
  const { hasPlace, hasName } = exclusionFrom(vault.settings.exclude);
  const ledger = await ledgerFacts(vault);
  const projects = await projectsWith(vault, episodes, ledger);
  const named = new Set(episodes.filter(hasPlace).map(projects.of));
  const isNamed = (work: Pick<Episode, "folder" | "session">): boolean =>
    named.has(projects.of(work)) || hasName(projects.of(work) ?? "");
  const stored = ledger.facts
    .flat()
    .flatMap(({ folder, anyCase, sessions, visitors }) =>
      [...sessions, ...visitors].map((session) => ({ folder, session, ...(anyCase && { anyCase }) })),
    );
  const all = [...stored, ...episodes];
  memory.excluded = unique([...memory.excluded, ...all.filter(isNamed).map((work) => folderKey(work))]);
  const neighbours = all
    .filter((work) => projects.isShared(work.folder) && !isNamed(work))
    .flatMap((work) => projects.remotesOf(projects.of(work) ?? "").map((remote) => folderKey(work, remote)));
  memory.neighbours = unique([...memory.neighbours, ...neighbours]);
  const isNeighbours = (episode: Episode): boolean =>
    !isNamed(episode) && episode.remotes.some((remote) => memory.neighbours.includes(folderKey(episode, remote)));
  const spared = new Set<string | undefined>(episodes.filter(isNeighbours).map(({ session }) => session));
  return (work) => memory.excluded.includes(folderKey(work)) && !spared.has(work.session);
}
