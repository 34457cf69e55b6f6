import type { Change, Commit } from "../../../vault-schema/change.ts";
import type { Contents, Lesson } from "../../../vault-schema/contents.ts";
import { decisionCommit, type Grounds } from "../../curator/changes/decision.ts";
import type { Places } from "../../curator/places.ts";
import { byHand } from "../../vault/decision-log.ts";

/** What the rules for files changed by hand work with. */
export interface Settling {
  dir: string;
  /** The commit before the person's edits. */
  base: string;
  contents: Contents;
  places: Places;
  now: number;
  /** The paths of drafts to promote once the commits are made. */
  approved: string[];
  /** Files that hold a secret, and must not be committed. */
  withheld: { path: string }[];
}

export interface Consequence {
  action: string;
  lesson: Pick<Lesson, "name" | "id" | "projects">;
  reason: string;
  /** The files and folders that the person changed. */
  paths: string[];
  changes: (grounds: Grounds) => Change[];
}

export function recorded({ action, lesson, reason, paths, changes }: Consequence, { now }: Settling): Commit[] {
  const grounds: Grounds = { by: "person", reason, now };
  return [byHand(decisionCommit(action, lesson, grounds, changes(grounds)), ...paths)];
}
