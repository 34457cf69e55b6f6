// Which folders are one project. Git's own facts always join; the rest are guesses, which never join two remotes.
import { posix } from "node:path";
import { slugify } from "../../../vault-schema/names.ts";
import { pathKey } from "../../text/paths.ts";
import { type FolderFacts, idOf, indexBy, MIN_SHARED_FILES } from "./facts.ts";
import { cloneFolder, folderName, storedClone } from "./layout.ts";
import { isAddress } from "./remote.ts";

/** A file that many neighbours have edited comes from their framework, or they are joined already. */
const MAX_HOLDERS = 12;

type Group = FolderFacts[];

class Groups {
  private readonly groups: Map<FolderFacts, Group>;

  constructor(folders: FolderFacts[]) {
    this.groups = new Map(folders.map((facts) => [facts, [facts]]));
  }

  of(facts: FolderFacts): Group {
    return this.groups.get(facts) ?? [];
  }

  all(): Group[] {
    return [...new Set(this.groups.values())];
  }

  hasRemote(facts: FolderFacts): boolean {
    return this.of(facts).some(({ remotes }) => remotes.length > 0);
  }

  join(a: FolderFacts, b: FolderFacts): void {
    const [kept, other] = [this.of(a), this.of(b)];
    if (kept === other) return;
    for (const facts of other) {
      kept.push(facts);
      this.groups.set(facts, kept);
    }
  }

  guess(a: FolderFacts, b: FolderFacts): void {
    if (this.of(a) !== this.of(b) && !(this.hasRemote(a) && this.hasRemote(b))) this.join(a, b);
  }
}

function eachPair(sets: Map<string, Group>, act: (first: FolderFacts, other: FolderFacts) => void): void {
  for (const [first, ...others] of sets.values()) for (const other of others) if (first) act(first, other);
}

/** Neighbours, or folders of one name, in which the same particular files were edited. */
function joinOnFiles(folders: FolderFacts[], groups: Groups): void {
  const near = indexBy(folders, ({ folder }) => [`in ${posix.dirname(folder)}`, `named ${posix.basename(folder)}`]);
  for (const [relation, neighbours] of near) {
    if (neighbours.length === 1 || neighbours.every((facts) => groups.hasRemote(facts))) continue;
    const holders = indexBy(neighbours, ({ files }) => files);
    for (const facts of neighbours) {
      // Two repositories side by side are two projects, however alike.
      if (facts.repositories.length > 0 && relation.startsWith("in ")) continue;
      const shared = indexBy(facts.files, (file) => {
        const others = holders.get(file) ?? [];
        return others.length > MAX_HOLDERS
          ? []
          : [...new Set(others.map((other) => idOf(groups.of(other)[0] ?? other)))];
      });
      for (const [leader, files] of shared) {
        const other = folders.find((one) => idOf(one) === leader);
        if (other && files.length >= MIN_SHARED_FILES) groups.guess(other, facts);
      }
    }
  }
}

/** A folder that is named after a repository and holds two of its checkouts is where its worktrees are kept. */
function joinWorktreeFolders(folders: FolderFacts[], groups: Groups): void {
  for (const [parent, siblings] of indexBy(folders, ({ folder }) => [posix.dirname(folder)])) {
    const name = posix.basename(parent).toLowerCase();
    const known = siblings.filter(({ remotes }) => remotes.some(([remote]) => posix.basename(remote) === name));
    const [first, second] = known;
    if (!first || !second) continue;
    for (const facts of siblings) if (facts.repositories.length === 0) groups.guess(first, facts);
  }
}

/** A session may start in a subfolder, and a subagent wherever its parent's shell stood. */
function joinSubfolders(folders: FolderFacts[], groups: Groups): void {
  const byPath = new Map(folders.map((facts) => [facts.folder, facts]));
  const bySession = indexBy(folders, ({ sessions }) => sessions);
  for (const facts of folders.filter(({ repositories }) => repositories.length === 0)) {
    let parent = posix.dirname(facts.folder);
    while (!byPath.has(parent) && parent !== posix.dirname(parent)) parent = posix.dirname(parent);
    const outer = byPath.get(parent);
    const isRepository = outer && parent !== "~" && (outer.repositories.length > 0 || groups.hasRemote(outer));
    const [home] = facts.sessions.length === 0 ? (bySession.get(facts.visitors[0] ?? "") ?? []) : [];
    if (isRepository) groups.guess(outer, facts);
    else if (home) groups.guess(home, facts);
  }
}

function namesOf({ folder, repositories: [repository], remotes }: FolderFacts): string[] {
  const names = [folderName({ folder, repository }), ...remotes.map(([remote]) => posix.basename(remote))];
  return names.map((name) => slugify(name));
}

/** A front end files workspaces under their repository's name. They join it, unless several projects have that name. */
function joinStores(folders: FolderFacts[], groups: Groups): void {
  const stores = indexBy(folders, ({ folder }) => [slugify(storedClone(folder) ?? "")]);
  stores.delete("");
  if (stores.size === 0) return;
  const byName = indexBy(folders, namesOf);
  const isMain = ({ folder }: FolderFacts): boolean => storedClone(folder) === undefined;
  const countOf = (some: FolderFacts[]): number => new Set(some.map((facts) => groups.of(facts))).size;
  for (const [name, workspaces] of stores) {
    const namesakes = byName.get(name) ?? [];
    if (countOf(namesakes.filter((facts) => groups.hasRemote(facts))) > 1) continue;
    // Where git or the files have placed a workspace, that stands.
    const loose = workspaces.filter((facts) => facts.repositories.length === 0 && !groups.of(facts).some(isMain));
    const mains = namesakes.filter(isMain);
    const [home] = countOf(mains) === 1 ? mains : [...workspaces.filter((facts) => !loose.includes(facts)), ...loose];
    for (const facts of loose) if (home) groups.guess(home, facts);
  }
}

/** An origin on disk may be another checkout. */
function gitKeys({ folder, side, repositories, remotes, firstCommits }: FolderFacts): string[] {
  const origins = remotes.map(([remote]) => (isAddress(remote) ? remote : pathKey(remote)));
  return [...(side === undefined ? [folder] : []), ...repositories, ...origins, ...firstCommits];
}

/** Takes the folders in a fixed order, so the result depends on nothing but the facts. */
export function joinFolders(folders: FolderFacts[]): Group[] {
  const groups = new Groups(folders);
  const byGit = indexBy(folders, gitKeys);
  eachPair(byGit, (first, other) => groups.join(first, other));
  const byClone = indexBy(folders, ({ folder }) => [cloneFolder(folder)]);
  eachPair(byClone, (first, other) => groups.guess(first, other));
  joinWorktreeFolders(folders, groups);
  joinSubfolders(folders, groups);
  joinOnFiles(folders, groups);
  joinStores(folders, groups);
  return groups.all();
}
