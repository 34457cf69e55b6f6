// What tombstones do to an episode, whether it comes from a transcript or from the vault's history.

import type { Episode } from "../../vault-schema/episode.ts";
import { unique } from "../../vault-schema/tally.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import type { Forgetting } from "../capture/forgetting.ts";
import type { Place } from "../capture/place.ts";
import { cloneFolder } from "../capture/projects/layout.ts";
import { isWindowsPath, pathKey } from "../text/paths.ts";
import { type PhraseFinder, phraseFinder, salted } from "./phrases.ts";

/** These hold Wellworn's own words, and never a transcript's. */
const STRUCTURAL = new Set(["id", "host", "started", "ended", "kind", "outcome", "by", "refusedBy"]);

/** By these an episode is known to be of a project, also under another name or spelling, or in a new worktree. */
function placesOf(place: Place): string[] {
  const { repository, remotes, anyCase } = place;
  const folders = spellingsOf(place).flatMap((folder) => [folder, cloneFolder(folder)]);
  return [...folders, ...(repository ? [repository, pathKey(repository, anyCase)] : []), ...remotes];
}

/** A tombstone of release 0.1 has a folder only as the transcript spelled it. */
function spellingsOf({ folder, anyCase }: Place): string[] {
  const verbatim = folder.startsWith("//") ? `//?/UNC${folder.slice(1)}` : `//?/${folder}`;
  return unique([folder, pathKey(folder, anyCase), ...(anyCase || isWindowsPath(folder) ? [verbatim] : [])]);
}

/** A closing slash stands for all that lies below a folder. */
function below(folder: string): string[] {
  return [`${folder}/`, `${cloneFolder(folder)}/`];
}

function foldersAbove(folder: string): string[] {
  return [...folder.matchAll(/(?<=.)\//g)].flatMap(({ index }) => below(folder.slice(0, index)));
}

/** What marks work as one project's and no other's. Only a checkout claims what is below it: `~/code` must not. */
export function ownPlaces(own: Place[], others: Place[]): string[] {
  const isCheckout = ({ folder, repository, remotes }: Place): boolean =>
    folder !== "~" && (repository !== undefined || remotes.length > 0 || cloneFolder(folder) !== folder);
  const shared = new Set(others.flatMap((place) => [...placesOf(place), ...spellingsOf(place).flatMap(foldersAbove)]));
  const places = [...own.flatMap(placesOf), ...own.filter(isCheckout).flatMap(spellingsOf).flatMap(below)];
  return [...new Set(places)].filter((place) => !shared.has(place));
}

export function isOfForgottenProject(where: Place, tombstones: Tombstone[]): boolean {
  return tombstones.some(({ id, places }) => {
    if (places.length === 0) return false;
    // Once a checkout is deleted, a session in one of its subfolders can no longer be traced to its root.
    const marks = [
      ...placesOf(where),
      ...(where.repository === undefined ? spellingsOf(where).flatMap(foldersAbove) : []),
    ];
    return marks.some((mark) => places.includes(salted(id, mark)));
  });
}

export function isForgottenName(project: string, tombstones: Tombstone[]): boolean {
  return tombstones.some(({ id, projects }) => projects.includes(salted(id, project)));
}

export function isOfString({ phrases, guessable }: Tombstone): boolean {
  return guessable || phrases.length > 0;
}

function mapTexts(episode: Episode, change: (text: string) => string): Episode {
  // An MCP call's arguments are a transcript's text in name and value, also one that is called `id` or `host`.
  const json = JSON.stringify(episode, (key, value) => {
    if (key === "args") return Object.entries(value);
    return typeof value === "string" && !STRUCTURAL.has(key) ? change(value) : value;
  });
  return JSON.parse(json, (key, value) => (key === "args" && Array.isArray(value) ? Object.fromEntries(value) : value));
}

/** The same object if it holds no forgotten string. */
export function blankEpisode(episode: Episode, finder: PhraseFinder): Episode {
  const texts: string[] = [];
  mapTexts(episode, (text) => {
    texts.push(text);
    return "";
  });
  const all = texts.join("\n");
  const isTouched = finder.isIn(all) || finder.blank(all) !== all;
  return isTouched ? mapTexts(episode, (text) => finder.blank(text)) : episode;
}

/** For a scan. */
export function forgettingBy(tombstones: Tombstone[]): Forgetting {
  const finder = phraseFinder(tombstones);
  const ids = new Set(tombstones.flatMap(({ episodes }) => episodes));
  const hasPhrases = tombstones.some(isOfString);
  return {
    ids: [...ids],
    touches: (text, where) => finder.isIn(text) || (where !== undefined && isOfForgottenProject(where, tombstones)),
    filter(episode) {
      if (ids.has(episode.id)) return undefined;
      const blanked = hasPhrases ? blankEpisode(episode, finder) : episode;
      // The project may have been forgotten before a string in its folder's name was, or after.
      return [episode, blanked].some((one) => isOfForgottenProject(one, tombstones)) ? undefined : blanked;
    },
  };
}
