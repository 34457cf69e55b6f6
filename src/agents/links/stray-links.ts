// A project takes its links along when it is moved, renamed or copied, and the record still names the old place.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { entriesAt } from "../../hosts/disk.ts";
import type { Located } from "../../vault/machine-state.ts";
import type { MachineRecord } from "../connections.ts";
import { projectSkillFolders } from "../skill-folders.ts";
import { linksIn, liveFolders } from "./link-folder.ts";

/** Keeps the search to a few seconds. The nearest folders come first. */
const MAX_FOLDERS = 50_000;
const MAX_DEPTH = 6;
const NO_PROJECTS = /^\.(?!claude$|worktrees$)|^(?:node_modules|Library|AppData)$/;

function nearestPresent(path: string): string {
  return existsSync(path) ? path : nearestPresent(dirname(path));
}

/** The projects with links of this vault that the record lacks: in the home folder, here, and near where projects were. */
export function strayProjects(vault: Located, record: MachineRecord): string[] {
  const live = liveFolders(vault, record);
  const known = Object.values(record.linked).flatMap(({ root }) => root ?? []);
  const formerParents = [...(record.movedFrom ?? []), ...known.filter((root) => !existsSync(root))].map(nearestPresent);
  const starts = [homedir(), process.cwd(), ...formerParents].filter(
    (path) => existsSync(path) && path !== dirname(path),
  );
  // A Map's loop also visits what is added meanwhile, which makes this search breadth-first.
  const depths = new Map(starts.map((path) => [realpathSync(path), 0]));
  const [home] = depths.keys();
  const found: string[] = [];
  for (const [folder, depth] of depths) {
    const inner = entriesAt(folder).filter((entry) => entry.isDirectory());
    const unrecorded = projectSkillFolders(folder).filter(
      (skills) => !(skills in record.linked) && inner.some(({ name }) => join(folder, name) === dirname(skills)),
    );
    if (folder !== home && unrecorded.some((skills) => linksIn(skills, live).length > 0)) found.push(folder);
    if (depth === MAX_DEPTH || depths.size > MAX_FOLDERS) continue;
    for (const { name } of inner) {
      if (!NO_PROJECTS.test(name) && !depths.has(join(folder, name))) depths.set(join(folder, name), depth + 1);
    }
  }
  return found;
}
