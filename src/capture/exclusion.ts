// What the settings keep out of the ledger and the cache.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { posix } from "node:path";
import picomatch from "picomatch";
import { slugify } from "../../vault-schema/names.ts";
import { isOwnRun } from "./own-runs.ts";
import { homeless, type Place, resolveFrom } from "./place.ts";
import { folderName } from "./projects/layout.ts";

export interface ExcludeSettings {
  projects: string[];
  paths: string[];
}

export interface Exclusion {
  /** Takes an absolute path, with `~` for home. */
  hasPath(path: string): boolean;
  /** Whether a command that ran in this folder names an excluded path. */
  isNamedIn(command: string, folder: string): boolean;
  hasName(project: string): boolean;
  /** By its folder, or by any name that its project could be given. The agent runs that Wellworn starts always are. */
  hasPlace(place: Place): boolean;
}

/** Hosts record a folder's real path, and a person may name it through a link. */
function spellings(setting: string): string[] {
  const path = setting.trim().replace(/^(?:~|\$HOME)(?=$|[\\/])/, homedir);
  const [, fixed = "", rest = ""] = /^(.*?)([\\/][^\\/]*\*.*)?$/s.exec(path) ?? [];
  const isRooted = /^(?:[\\/]|[a-z]:)/i.test(path);
  if (!isRooted) return [`**/${path.replace(/^\.\/|\/$/g, "")}`];
  return [path, ...(existsSync(fixed) ? [realpathSync(fixed) + rest] : [])].map(homeless);
}

/** Where git knows nothing of a folder, any folder above it may be the project's root. */
function possibleNames(place: Place): string[] {
  const above = place.repository === undefined && place.remotes.length === 0 ? place.folder.split("/") : [];
  return [folderName(place), ...place.remotes.map((remote) => posix.basename(remote)), ...above];
}

export function exclusionFrom({ projects, paths }: ExcludeSettings): Exclusion {
  const names = new Set(projects.map((name) => slugify(name) || name));
  const patterns = paths.filter((path) => path.trim() !== "").flatMap(spellings);
  const globs = patterns.flatMap((pattern) => [pattern, `${pattern}/**`]);
  const matchesGlob = globs.length > 0 ? picomatch(globs, { dot: true, nocase: true }) : () => false;

  // A folder's own name may hold brackets, which a glob would read otherwise.
  const hasPath = (path: string): boolean =>
    patterns.some((pattern) => `${path}/`.startsWith(`${pattern}/`)) || matchesGlob(path);
  const hasName = (project: string): boolean => names.size > 0 && names.has(slugify(project) || project);
  return {
    hasPath,
    isNamedIn: (command, folder) =>
      patterns.length > 0 &&
      command.split(/[\s"'=]+/).some((word) => word.includes("/") && hasPath(resolveFrom(folder, word))),
    hasName,
    hasPlace: (place) =>
      isOwnRun(place.folder) ||
      hasPath(place.folder) ||
      (place.repository !== undefined && hasPath(place.repository)) ||
      possibleNames(place).some(hasName),
  };
}
