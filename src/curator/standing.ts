// How firmly a draft or skill has been decided on.
import type { Draft, Skill } from "../../vault-schema/contents.ts";

/** From the weakest to the strongest. */
export const STANDINGS = ["lapsed", "draft", "ruled out", "approved", "skill", "put away", "rejected"] as const;

export type Standing = (typeof STANDINGS)[number];

export function standingOf(lesson: Draft | Skill): Standing {
  const { archived } = lesson;
  if (!archived) return lesson.kind === "skill" ? "skill" : lesson.status;
  if (archived.cause === "handbook") return "skill";
  if (archived.cause === "rejected" || archived.cause === "retired") return "rejected";
  if (archived.by !== "curator") return "put away";
  return ["weak", "expired", "superseded"].includes(archived.cause) ? "lapsed" : "ruled out";
}
