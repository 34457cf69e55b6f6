import type { FileIds } from "../../vault/live.ts";

/** In the `hold` of an edit's draft, by which the start of a session knows to tell of it. */
export const THROUGH_LINK = "changed through its link";

/** A change that was made to a skill through its link. */
export interface LinkEdit {
  name: string;
  /** The copy that was changed. */
  folder: string;
  /** All of its files, and those that it has lost. */
  files: FileIds;
  changed: string[];
  removed: string[];
}
