// An entry that was written without descriptions, arguments or costs gains them from its transcript.
import type { Episode } from "../../vault-schema/episode.ts";

/** What `forget` leaves in place of a string. */
const BLANK = /<redacted:[a-p]{4}>/g;

function blanksIn({ turns }: Episode): number {
  return JSON.stringify(turns).match(BLANK)?.length ?? 0;
}

/**
 * Only the turns are taken, so the entry keeps its name and its project, though its folder may be gone by now. Undefined
 * if that would bring back something that was forgotten.
 */
export function enriched(stored: Episode, fresh: Episode): Episode | undefined {
  return blanksIn(fresh) < blanksIn(stored) ? undefined : { ...stored, turns: fresh.turns };
}
