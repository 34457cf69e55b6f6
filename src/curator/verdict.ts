import type { Contents, Decision, Draft, History, Lesson } from "../../vault-schema/contents.ts";
import type { ArchiveCause, Decider } from "../../vault-schema/draft-fields.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import type { FixGist } from "./refused-fixes.ts";

/** All that the curator knows. */
export interface Situation {
  contents: Contents;
  /** Skills in the hosts' own folders, which Wellworn did not put there. */
  installed: Lesson[];
  decisions: Decision[];
  history: History;
  /** The fixes that the person has turned down. */
  refused: FixGist[];
  settings: Settings;
  now: number;
}

export type Ruling = { reason: string; by?: Decider } & (
  | { action: "promote" }
  | { action: "merge"; into: Lesson }
  | { action: "archive"; cause: ArchiveCause }
  | { action: "hold"; isRisky?: true }
  /** A queued draft waits for room among the skills, and does not age. */
  | { action: "keep"; queued?: true }
);

export type Verdict = Ruling & { draft: Draft };

/** A line of `curate --json`. */
export interface PlanItem {
  name: string;
  action: Ruling["action"];
  reason: string;
}
