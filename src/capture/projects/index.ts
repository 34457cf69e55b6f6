// The project of each entry, computed from the ledger's facts alone.
import { posix } from "node:path";
import type { Episode } from "../../../vault-schema/episode.ts";
import { earlierProjectName, freeName, MAX_PROJECT_LENGTH, slugify } from "../../../vault-schema/names.ts";
import { pathBelow, pathKey } from "../../text/paths.ts";
import { type FolderFacts, idOf, mergeFacts, tally } from "./facts.ts";
import { joinFolders } from "./join.ts";
import { cloneFolder, folderName, storedClone } from "./layout.ts";
import { isAddress } from "./remote.ts";
import { type SessionFacts, sessionKey } from "./sessions.ts";
import { splitFolder } from "./split.ts";

export interface Projects {
  /** Nothing for a folder of which there are no facts. */
  of: (work: Pick<Episode, "folder" | "session">) => string | undefined;
  /** Whether several repositories have lain there. */
  isShared: (folder: string) => boolean;
  /** Those of a project's folders. */
  remotesOf: (project: string) => string[];
}

function isInStore({ folder }: FolderFacts): boolean {
  return storedClone(folder) !== undefined;
}

/** Its name, and its owner or parent folder in case that is taken. An origin on disk is often just `origin.git`. */
function namesOf(group: FolderFacts[]): [name: string, qualifier: string] {
  const remotes = tally(group.flatMap((facts) => facts.remotes)).map(([remote]) => remote);
  const remote = remotes.find(isAddress) ?? (group.some(({ side }) => side) ? remotes[0] : undefined);
  if (remote) return [posix.basename(remote), posix.basename(posix.dirname(remote))];
  const folders = (group.every(isInStore) ? group : group.filter((one) => !isInStore(one))).map(({ folder }) => folder);
  const [outermost = ""] = folders.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  // A clone that a second machine keeps under another name does not rename the project.
  const [oldest] = group.filter(({ repositories }) => repositories.length > 0).sort(bySeen);
  const [repository] = oldest?.repositories ?? [];
  return [folderName({ folder: outermost, repository }), posix.basename(posix.dirname(outermost))];
}

function bySeen(a: FolderFacts, b: FolderFacts): number {
  return `${a.started} ${idOf(a)}` < `${b.started} ${idOf(b)}` ? -1 : 1;
}

/** Of two projects with one name the older keeps it, unless it is only a front end's workspaces. */
function nameGroups(groups: FolderFacts[][]): Map<string, FolderFacts[]> {
  const ranked = groups
    .map((group) => ({ group, first: group.toSorted(bySeen)[0] as FolderFacts, isAside: group.every(isInStore) }))
    .sort((a, b) => Number(a.isAside) - Number(b.isAside) || bySeen(a.first, b.first));
  const named = new Map<string, FolderFacts[]>();
  for (const { group } of ranked) {
    const [name, qualifier] = namesOf(group);
    const plain = slugify(name, MAX_PROJECT_LENGTH) || earlierProjectName(name);
    const wanted = named.has(plain) ? slugify(`${plain} ${qualifier}`, MAX_PROJECT_LENGTH + 15) : plain;
    const project = freeName(wanted, (candidate) => named.has(candidate));
    named.set(project, group);
  }
  return named;
}

/** An entry that does not say that its `~` was on Windows goes by another of that folder which does. */
function keyFinder(facts: FolderFacts[]): (path: string) => string {
  const onWindows = facts.flatMap(({ anyCase, folder, repositories }) => (anyCase ? [folder, ...repositories] : []));
  const anyCase = new Set(onWindows.map((path) => pathKey(path, true)));
  return (path) => pathKey(path, anyCase.size > 0 && anyCase.has(pathKey(path, true)));
}

function withKeys<T extends FolderFacts>(facts: T, keyOf: (path: string) => string): T {
  return { ...facts, folder: keyOf(facts.folder), repositories: facts.repositories.map(keyOf) };
}

/** A subfolder or worktree is of whichever repository lay in the folder at the time. */
function isPartOf(outer: FolderFacts, { folder, repositories, remotes }: FolderFacts): boolean {
  if (folder === outer.folder || cloneFolder(folder) === outer.folder) return true;
  if (repositories.length > 0) return repositories.some((one) => outer.repositories.includes(one));
  return remotes.length === 0 && outer.folder !== "~" && pathBelow(outer.folder, folder) !== undefined;
}

/** The folders, as the facts spell them, for which `assignProjects` needs the sessions. Most ledgers have none. */
export function foldersInDoubt(facts: FolderFacts[]): Set<string> {
  const keyOf = keyFinder(facts);
  const places = facts.map((one) => withKeys({ ...one, files: [], sessions: [], visitors: [] }, keyOf));
  const merged = mergeFacts(places);
  const doubtful = merged.filter(({ remotes }) => remotes.length > 1);
  const keys = new Set(doubtful.flatMap((outer) => merged.filter((one) => isPartOf(outer, one)).map(idOf)));
  return new Set(facts.map(({ folder }) => folder).filter((folder) => keys.has(keyOf(folder))));
}

/** The sessions of each folder that has held several repositories, each with the facts of its own repository only. */
function separate(folders: FolderFacts[], sessions: SessionFacts[]): SessionFacts[] {
  const separated: SessionFacts[] = [];
  for (const outer of folders.filter(({ remotes }) => remotes.length > 1)) {
    const open = folders.filter(
      (one) => isPartOf(outer, one) && !separated.some(({ folder }) => folder === one.folder),
    );
    const parts = sessions.filter((part) => open.some(({ folder }) => folder === part.folder));
    const split = splitFolder(outer.folder, parts);
    if (!split) continue;
    for (const part of parts) {
      const own = split.get(part.session) ?? [];
      const remotes = own.map((remote): [string, number] => [remote, new Map(part.remotes).get(remote) ?? 0]);
      separated.push({ ...part, side: own[0], remotes, repositories: [], firstCommits: [] });
    }
  }
  return separated;
}

/** `sessions` are at least those of `foldersInDoubt`. */
export function assignProjects(facts: FolderFacts[], sessions: SessionFacts[]): Projects {
  const keyOf = keyFinder(facts);
  const folders = mergeFacts(facts.map((one) => withKeys(one, keyOf)));
  const separated = separate(
    folders,
    sessions.map((one) => withKeys(one, keyOf)),
  );
  const shared = new Set(separated.map(({ folder }) => folder));
  const sides = new Map(separated.map((part) => [sessionKey(part), part.side]));
  const groups = nameGroups(
    joinFolders([...folders.filter(({ folder }) => !shared.has(folder)), ...mergeFacts(separated)]),
  );
  const names = new Map([...groups].flatMap(([name, group]) => group.map((one) => [idOf(one), name])));
  return {
    of({ folder: spelled, session }) {
      const folder = keyOf(spelled);
      return names.get(idOf({ folder, side: sides.get(sessionKey({ folder, session })) }));
    },
    isShared: (folder) => shared.has(keyOf(folder)),
    remotesOf: (project) => (groups.get(project) ?? []).flatMap(({ remotes }) => remotes.map(([remote]) => remote)),
  };
}
