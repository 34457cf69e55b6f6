// What the settings keep out of the ledger and the cache.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { posix } from "node:path";
import picomatch from "picomatch";
import { memoized } from "../../vault-schema/memo.ts";
import { slugify } from "../../vault-schema/names.ts";
import { isInExcludedProject, throughLinks } from "./excluded-projects.ts";
import { isOwnRun } from "./own-runs.ts";
import { homeless, type Place, resolveFrom } from "./place.ts";
import { folderName } from "./projects/layout.ts";

export interface ExcludeSettings {
  projects: string[];
  paths: string[];
}

export interface Exclusion {
  isEmpty: boolean;
  /** Takes an absolute path, with `~` for home. */
  hasPath(path: string): boolean;
  /** Whether a command that ran in this folder names an excluded path. */
  isNamedIn(command: string, folder: string): boolean;
  /** The same for prose, where an excluded project's name is enough. */
  isMentionedIn(text: string, folder: string): boolean;
  /** For a session in this place: its paths include those of the projects that are excluded by name. */
  seenFrom(own: Place): Exclusion;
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

/** A longer word is no path. */
const LONGEST_PATH = 1000;
const FOLDER_OPTION = /(?<=\s(?:-C|--prefix|--cwd|--[a-z-]{0,12}(?:dir|directory|tree))[ =]["']?)[\w.-]+/g;
/** The name in `gh -R owner/name`, or in a remote's address. */
const REPOSITORY = /(?<=(?:\s(?:-R|--repo)[ =]|\b(?:git(?:hub|lab)\.com|bitbucket\.org)[:/])[\w.-]{1,100}\/)[\w-]+/g;

function pathsIn(text: string): string[] {
  const quoted = text.match(/(?<=["'])[~/.$][^"'\n]{1,300}(?=["'])/g) ?? [];
  const words = text.split(/[\s"'`=;&|()<>,]+/).filter((word) => word.length <= LONGEST_PATH);
  const paths = [...words, ...quoted]
    .filter((word) => /[\\/]/.test(word))
    .map((word) => word.replace(/(?<=\w)[.:]$/, ""));
  return [...paths, ...(text.match(FOLDER_OPTION) ?? [])];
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
  const hasPlace = (place: Place): boolean =>
    isOwnRun(place.folder) ||
    hasPath(place.folder) ||
    (place.repository !== undefined && hasPath(place.repository)) ||
    possibleNames(place).some(hasName);
  const isEmpty = names.size + patterns.length === 0;

  function withPaths(has: Exclusion["hasPath"]): Exclusion {
    const isNamedIn = (text: string, folder: string): boolean =>
      !isEmpty &&
      (pathsIn(text).some((path) => has(resolveFrom(folder, path))) || (text.match(REPOSITORY) ?? []).some(hasName));
    const isMentionedIn = (text: string, folder: string): boolean => {
      const words = names.size > 0 ? `-${slugify(text, text.length) || text}-` : "";
      return [...names].some((name) => words.includes(`-${name}-`)) || isNamedIn(text, folder);
    };
    return { isEmpty, hasPath: has, isNamedIn, isMentionedIn, hasName, hasPlace, seenFrom };
  }

  function seenFrom(own: Place): Exclusion {
    const isExcluded = (path: string): boolean =>
      hasPath(path) || isInExcludedProject(path, own, { hasName, hasPlace });
    return withPaths(isEmpty ? hasPath : memoized((path) => throughLinks(path).some(isExcluded)));
  }

  return withPaths(hasPath);
}
