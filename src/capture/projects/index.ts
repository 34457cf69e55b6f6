// The project of each folder, computed from the ledger's facts alone.
import { posix } from "node:path";
import { freeName, slugify } from "../../../vault-schema/names.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { type FolderFacts, mergeFacts, tally } from "./facts.ts";
import { joinFolders } from "./join.ts";
import { folderName } from "./layout.ts";

const MAX_NAME_LENGTH = 40;

/** Its name, and its owner or parent folder in case that is taken. */
function namesOf(group: FolderFacts[]): [name: string, qualifier: string] {
  const [remote] = tally(group.flatMap(({ remotes }) => remotes))[0] ?? [];
  if (remote) return [posix.basename(remote), posix.basename(posix.dirname(remote))];
  const [outermost = ""] = group.map(({ folder }) => folder).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const [repository] = group.flatMap(({ repositories }) => repositories).sort();
  return [folderName({ folder: outermost, repository }), posix.basename(posix.dirname(outermost))];
}

function firstSeen(group: FolderFacts[]): string {
  return group.map(({ started, folder }) => `${started} ${folder}`).sort()[0] ?? "";
}

/** From each folder to its project's name. Of two projects with one name, the older keeps it. */
export function assignProjects(facts: FolderFacts[]): Map<string, string> {
  const groups = joinFolders(mergeFacts(facts)).map((group) => ({ group, seen: firstSeen(group) }));
  const taken = new Set<string>();
  const projects = new Map<string, string>();
  for (const { group } of groups.sort((a, b) => (a.seen < b.seen ? -1 : 1))) {
    const [name, qualifier] = namesOf(group);
    const plain = slugify(name, MAX_NAME_LENGTH) || `project-${shortHash(name, 6)}`;
    const wanted = taken.has(plain) ? slugify(`${plain} ${qualifier}`, MAX_NAME_LENGTH + 15) : plain;
    const project = freeName(wanted, (candidate) => taken.has(candidate));
    taken.add(project);
    for (const { folder } of group) projects.set(folder, project);
  }
  return projects;
}
