// An entry gains what a new reading of the same part of its transcript tells.
import { isDeepStrictEqual } from "node:util";
import type { Episode } from "../../vault-schema/episode.ts";

/** What `forget` leaves in place of a string. */
const BLANK = /<redacted:[a-p]{4}>/g;

function blanksIn({ turns }: Episode): number {
  return JSON.stringify(turns).match(BLANK)?.length ?? 0;
}

/** The checkout is gone, and the session began below its root, so the fresh paths start from the wrong folder. */
function hasLostRoot(stored: Episode, fresh: Episode): boolean {
  return fresh.repository === undefined && fresh.folder.startsWith(`${stored.folder}/`);
}

/**
 * The entry keeps its place, and so its project, and it keeps its name unless the request itself reads otherwise now.
 * Undefined if there is nothing to gain, or if it would bring back something that was forgotten.
 */
export function enriched(stored: Episode, fresh: Episode): Episode | undefined {
  const { turns, events, reading } = fresh;
  if (isDeepStrictEqual(turns, stored.turns) || hasLostRoot(stored, fresh)) return undefined;
  if (blanksIn(fresh) < blanksIn(stored)) return undefined;
  const title = turns[0]?.prompt === stored.turns[0]?.prompt ? stored.title : fresh.title;
  return { ...stored, title, turns, events, reading };
}
