// What the ledger knows about each folder, which is all that projects are computed from.

import type { Episode } from "../../../vault-schema/episode.ts";
import { filesTouched } from "../../../vault-schema/ledger-entry.ts";
import { addTo, groupBy } from "../../../vault-schema/tally.ts";

/** Files that any project has, by their name or by a framework's convention. */
const COMMON_FILE =
  /^[^/]*$|^[.~/]|(?:^|\/)(?:index|main|mod|lib|app|page|layout|route|routes|router|server|client|cli|config|settings|utils?|helpers?|types|constants|errors?|models?|views|urls|schema|api|db|auth|globals|styles?|middleware|application|readme|changelog|package|tsconfig|cargo|__init__|conftest|button|header|footer)\.[^/]*$/i;

/** As many particular files in common make two folders one project. */
export const MIN_SHARED_FILES = 2;

export interface FolderFacts {
  folder: string;
  /** Where several repositories have lain in the folder, a remote of the one that these facts are of. */
  side?: string | undefined;
  anyCase: boolean;
  firstCommits: string[];
  repositories: string[];
  /** For each remote, the number of entries that give it as the current one. */
  remotes: [remote: string, votes: number][];
  /** Edited files whose paths are particular enough to tell a project by. */
  files: string[];
  /** The sessions whose main agent worked here, and those of which only a subagent did. */
  sessions: string[];
  visitors: string[];
  started: string;
}

export function factsOf(episode: Episode): FolderFacts {
  const isMain = episode.subagent === undefined;
  return {
    folder: episode.folder,
    anyCase: episode.anyCase === true,
    firstCommits: episode.firstCommit === undefined ? [] : [episode.firstCommit],
    repositories: episode.repository === undefined ? [] : [episode.repository],
    remotes: episode.remotes.map((remote, index) => [remote, index === 0 ? 1 : 0]),
    files: filesTouched(episode).filter((path) => !COMMON_FILE.test(path)),
    sessions: isMain ? [episode.session] : [],
    visitors: isMain ? [] : [episode.session],
    started: episode.started,
  };
}

/** Each item is listed under every one of its keys. */
export function indexBy<T>(items: Iterable<T>, keysOf: (item: T) => string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) for (const key of keysOf(item)) addTo(groups, key, item);
  return groups;
}

export function tally(votes: [string, number][]): [string, number][] {
  const totals = new Map<string, number>();
  for (const [choice, count] of votes) totals.set(choice, (totals.get(choice) ?? 0) + count);
  return [...totals].sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
}

export function idOf({ folder, side }: Pick<FolderFacts, "folder" | "side">): string {
  return side === undefined ? folder : `${folder}\n${side}`;
}

/** One for each folder and side, in the order of their paths. */
export function mergeFacts(facts: FolderFacts[]): FolderFacts[] {
  const merged = [...groupBy(facts, idOf).values()].map((parts): FolderFacts => {
    const { folder, side } = parts[0] as FolderFacts;
    const all = (key: "repositories" | "firstCommits" | "files" | "sessions" | "visitors"): string[] =>
      [...new Set(parts.flatMap((part) => part[key]))].sort();
    return {
      folder,
      side,
      anyCase: parts.some(({ anyCase }) => anyCase),
      firstCommits: all("firstCommits"),
      repositories: all("repositories"),
      remotes: tally(parts.flatMap(({ remotes }) => remotes)),
      files: all("files"),
      sessions: all("sessions"),
      visitors: all("visitors"),
      started: parts.map(({ started }) => started).sort()[0] ?? "",
    };
  });
  return merged.sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
}
