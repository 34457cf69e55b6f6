// What the settings keep out of the ledger and the cache.

import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { posix } from "node:path";
import picomatch from "picomatch";
import { memoized } from "../../vault-schema/memo.ts";
import { earlierProjectName, isUnspaced, latinSlug, slugify } from "../../vault-schema/names.ts";
import { unique } from "../../vault-schema/tally.ts";
import { UNKNOWN_FOLDER } from "../hosts/events.ts";
import { pathBelow, pathKey, plainPath } from "../text/paths.ts";
import { isInExcludedProject, throughLinks } from "./excluded-projects.ts";
import { isOwnRun } from "./own-runs.ts";
import { HOME_VARIABLE, homeless, type Place, resolveFrom } from "./place.ts";
import { folderName } from "./projects/layout.ts";
import { isAddress } from "./projects/remote.ts";

export interface ExcludeSettings {
  projects: string[];
  paths: string[];
  /** The ids of the entries that were forgotten. */
  forgotten?: string[];
}

export interface Exclusion {
  isEmpty: boolean;
  forgotten: Set<string>;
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
  const typed = setting.trim().replace(/^(["'])(.*)\1$/, "$2");
  const path = plainPath(typed.replace(HOME_VARIABLE, "~").replace(/^~(?=$|[\\/])/, homedir));
  const [, fixed = "", rest = ""] = /^(.*?)(\/[^/]*\*.*)?$/s.exec(path) ?? [];
  const isRooted = /^(?:\/|[a-z]:)/i.test(path);
  // A backslash parts folders, or else it escapes a sign of the glob.
  if (!isRooted) return unique([path, typed]).map((one) => `**/${one.replace(/^\.\/|\/$/g, "").normalize()}`);
  const real = existsSync(fixed) ? [realpathSync(fixed) + rest] : [];
  // `C:/Users/**` reaches below the account's own folder.
  const atAnyDepth = path.replace(/\/\*\*(?=\/)/, "/*/**");
  return unique([path, atAnyDepth, ...real].map((one) => pathKey(homeless(one))));
}

/** Where git knows nothing of a folder, any folder above it may be the project's root. */
function possibleNames(place: Place): string[] {
  const above = place.repository === undefined && place.remotes.length === 0 ? place.folder.split("/") : [];
  return [folderName(place), ...place.remotes.filter(isAddress).map((remote) => posix.basename(remote)), ...above];
}

/** A longer word is no path. */
const LONGEST_PATH = 1000;
const FOLDER_OPTION = /(?<=\s(?:-C|--prefix|--cwd|--[a-z-]{0,12}(?:dir|directory|tree))[ =]["']?)[\w.-]+/g;
/** The name in `gh -R owner/name`, or in a remote's address. */
const REPOSITORY = /(?<=(?:\s(?:-R|--repo)[ =]|\b(?:git(?:hub|lab)\.com|bitbucket\.org)[:/])[\w.-]{1,100}\/)[\w-]+/g;

function pathsIn(text: string): string[] {
  const quoted = text.match(/(?<=["'])(?:[~/.$%\\]|[A-Za-z]:|file:)[^"'\n]{1,300}(?=["'])/g) ?? [];
  const words = text.split(/[\s"'`=;&|()<>,]+/).filter((word) => word.length <= LONGEST_PATH);
  const paths = [...words, ...quoted]
    .filter((word) => /[\\/]/.test(word))
    .map((word) => word.replace(/(?<=\w)[.:]$/, ""));
  return [...paths, ...(text.match(FOLDER_OPTION) ?? [])];
}

export function exclusionFrom({ projects, paths, forgotten: ids }: ExcludeSettings): Exclusion {
  const forgotten = new Set(ids);
  const names = new Set(projects.map((name) => slugify(name) || name));
  const patterns = paths.filter((path) => path.trim() !== "").flatMap(spellings);
  const globs = patterns
    // The matcher reads no doubled slash, with which a share's path begins.
    .map((pattern) => pattern.replace(/^\/\//, "/"))
    .flatMap((pattern) => [pattern, `${pattern}/**`]);
  const matchesGlob = globs.length > 0 ? picomatch(globs, { dot: true, nocase: true }) : () => false;

  // A folder's own name may hold brackets, which a glob would read otherwise.
  const hasPath = (path: string): boolean =>
    patterns.length > 0 &&
    (patterns.some((pattern) => pathBelow(pattern, path, true) !== undefined) ||
      matchesGlob(path) ||
      matchesGlob(pathKey(path).replace(/^\/\//, "/")));
  const hasName = (project: string): boolean =>
    names.size > 0 && [slugify(project) || project, earlierProjectName(project)].some((name) => names.has(name));
  const hasPlace = (place: Place): boolean =>
    isOwnRun(place.folder) ||
    // A session whose folder cannot be found may have been anywhere.
    (!isEmpty && place.folder.startsWith(UNKNOWN_FOLDER)) ||
    hasPath(place.folder) ||
    (place.repository !== undefined && hasPath(place.repository)) ||
    possibleNames(place).some(hasName);
  const isEmpty = names.size + patterns.length === 0;

  function withPaths(has: Exclusion["hasPath"]): Exclusion {
    const isNamedIn = (text: string, folder: string): boolean =>
      !isEmpty &&
      (pathsIn(text).some((path) => has(resolveFrom(folder, path))) || (text.match(REPOSITORY) ?? []).some(hasName));
    const isMentionedIn = (text: string, folder: string): boolean => {
      // A script without spaces shows no word's end, and a Latin name may stand in the middle of it.
      const words = names.size > 0 ? `-${slugify(text, 4 * text.length) || text}-${latinSlug(text, text.length)}-` : "";
      const isIn = (name: string): boolean => words.includes(isUnspaced(name) ? name : `-${name}-`);
      return [...names].some(isIn) || isNamedIn(text, folder);
    };
    return { isEmpty, forgotten, hasPath: has, isNamedIn, isMentionedIn, hasName, hasPlace, seenFrom };
  }

  function seenFrom(own: Place): Exclusion {
    const isExcluded = (path: string): boolean =>
      hasPath(path) || isInExcludedProject(path, own, { hasName, hasPlace });
    return withPaths(isEmpty ? hasPath : memoized((path) => throughLinks(path).some(isExcluded)));
  }

  return withPaths(hasPath);
}
