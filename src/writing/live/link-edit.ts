import type { Copy } from "../../vault/live.ts";
import type { LocalFile } from "../../vault/local-files.ts";

/** In the `hold` of an edit's draft, by which the start of a session knows to tell of it. */
export const THROUGH_LINK = "changed through its link";

/** A change that was made to a skill through its link. */
export interface LinkEdit {
  name: string;
  /** The copy that was changed, and what was on record of it. */
  folder: string;
  before: Copy;
  /** What is proposed for the skill. */
  changed: string[];
  removed: string[];
  /** What stays in the copy. */
  local: LocalFile[];
}
