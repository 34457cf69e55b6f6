import type { Contents, Decision, Draft, History, Lesson } from "../../vault-schema/contents.ts";
import type { ArchiveCause, Decider } from "../../vault-schema/draft-fields.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import type { PlannedLine } from "./lines/room.ts";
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
  /** The drafts and skills that the person has turned down. */
  dismissed: Lesson[];
  /** By the path of a line's draft or note: what it names that is gone from its checkout. */
  gone?: Map<string, string>;
  settings: Settings;
  now: number;
}

/** The situation as the rulings so far have left it. */
export interface RunState extends Situation {
  /** Drafts that this run makes skills of. */
  promoted: { draft: Draft; automatic: boolean }[];
  lines: PlannedLine[];
}

export type Ruling = {
  reason: string;
  by?: Decider;
} & (
  | {
      action: "promote";
      /** Set if the draft becomes a line of a handbook, and not a skill: the lines that make way for it, often none. */
      displaces?: Draft[];
    }
  /** A line leaves its handbook: for the archive or, with no cause, for the drafts. */
  | { action: "retire"; cause?: ArchiveCause }
  | { action: "merge"; into: Lesson }
  | { action: "archive"; cause: ArchiveCause }
  | { action: "hold"; isRisky?: true }
  /** A queued draft waits for room among the skills or in its handbook, and does not age. */
  | { action: "keep"; queued?: true }
);

export type Verdict = Ruling & { draft: Draft };

/** A line of `curate --json`. */
export interface PlanItem {
  name: string;
  action: Ruling["action"];
  reason: string;
}
