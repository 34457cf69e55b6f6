// How a scan keeps out what the person has had forgotten.
import type { Episode } from "../../vault-schema/episode.ts";
import type { Place } from "./place.ts";

export interface Forgetting {
  /** The ids of the forgotten entries. */
  ids: string[];
  /** Is shown a batch of episodes before any of them is filtered. */
  beforeFiltering?: (episodes: Episode[]) => void;
  /** The same object when it is untouched, a copy with text blanked, or undefined when it is forgotten. */
  filter: (episode: Episode) => Episode | undefined;
  /** For what is cached of a transcript, which may hold work that has not become an episode. */
  touches: (text: string, where: Place | undefined) => boolean;
}
