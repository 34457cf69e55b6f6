// What tombstones do to an episode, whether it comes from a transcript or from the vault's history.

import type { Episode } from "../../vault-schema/episode.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import type { Forgetting } from "../capture/forgetting.ts";
import type { Place } from "../capture/place.ts";
import { cloneFolder } from "../capture/projects/layout.ts";
import { type PhraseFinder, phraseFinder, salted } from "./phrases.ts";

/** These hold Wellworn's own words, and never a transcript's. */
const STRUCTURAL = new Set(["id", "host", "started", "ended", "kind", "outcome", "by", "refusedBy"]);

/** By these an episode is known to be of a project, also under another name or in a new worktree. */
function placesOf({ folder, repository, remotes }: Place): string[] {
  return [folder, cloneFolder(folder), ...(repository ? [repository] : []), ...remotes];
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
  const shared = new Set(others.flatMap((place) => [...placesOf(place), ...foldersAbove(place.folder)]));
  const places = [...own.flatMap(placesOf), ...own.filter(isCheckout).flatMap(({ folder }) => below(folder))];
  return [...new Set(places)].filter((place) => !shared.has(place));
}

export function isOfForgottenProject(where: Place, tombstones: Tombstone[]): boolean {
  return tombstones.some(({ id, places }) => {
    if (places.length === 0) return false;
    // Once a checkout is deleted, a session in one of its subfolders can no longer be traced to its root.
    const marks = [...placesOf(where), ...(where.repository === undefined ? foldersAbove(where.folder) : [])];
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
    touches: (text, where) => finder.isIn(text) || (where !== undefined && isOfForgottenProject(where, tombstones)),
    filter(episode) {
      if (ids.has(episode.id)) return undefined;
      const blanked = hasPhrases ? blankEpisode(episode, finder) : episode;
      // The project may have been forgotten before a string in its folder's name was, or after.
      return [episode, blanked].some((one) => isOfForgottenProject(one, tombstones)) ? undefined : blanked;
    },
  };
}
