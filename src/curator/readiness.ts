import type { Draft, History, Skill } from "../../vault-schema/contents.ts";
import { CATEGORIES } from "../../vault-schema/finding.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import type { Situation } from "./verdict.ts";

/** Begins the `hold` of a draft that the curator made of a skill. */
export const DEMOTED = "it was promoted without you, and would now be held";

/** What keeps a draft from being ready, or nothing if it is. */
export function shortfall({ confidence = 0, category, occurrences }: Draft, { curator }: Settings): string | undefined {
  if (confidence < curator.ready_confidence) return `confidence ${confidence} is under ${curator.ready_confidence}`;
  if (!CATEGORIES.some((known) => known === category)) return `its category is not one of ${CATEGORIES.join(", ")}`;
  if (category === "error-recovery" || occurrences >= curator.ready_occurrences) return undefined;
  return `seen in ${occurrences} of the ${curator.ready_occurrences} sessions that it needs`;
}

const ORIGINS_THAT_WAIT: Partial<Record<Draft["origin"], string>> = {
  requested: "it was asked for, not seen to recur",
  agent: "an agent wrote it",
  imported: "it was imported",
};

function wasReverted(draft: Draft, { history, contents }: Situation): boolean {
  const isGone = (key: string): boolean =>
    history.everPromoted.includes(key) && !contents.skills.some(({ name, id }) => key === name || key === id);
  return history.reverted.includes(draft.path) || isGone(draft.name) || isGone(draft.id);
}

/** Why only a person may decide on a draft, or nothing if the curator may. */
export function waitingReason(draft: Draft, situation: Situation): string | undefined {
  if (draft.hold) return draft.hold;
  if (draft.revises) return `it would replace the text of ${draft.revises}`;
  if (wasReverted(draft, situation)) return "an earlier decision on it was reverted";
  return (
    ORIGINS_THAT_WAIT[draft.origin] ?? (draft.confidence === undefined ? "it was typed with no confidence" : undefined)
  );
}

/** The time from which a draft's age counts. Nothing for one that is not committed yet and states none. */
export function lastActive(draft: Draft, { firstSeen, editedAt }: History): string | undefined {
  const times = [draft.generatedAt ?? firstSeen[draft.path], draft.updatedAt, editedAt[draft.path]];
  return times
    .filter((time) => time !== undefined)
    .sort()
    .at(-1);
}

/** An edit to one of its other files shows only as a decision. */
export function isInPersonsHands(skill: Skill, { contents, decisions }: Situation): boolean {
  return (
    skill.promotedBy !== "curator" ||
    skill.metadata.pinned !== undefined ||
    decisions.some(({ id, action, by }) => id === skill.id && action === "edit" && by === "person") ||
    contents.drafts.some(({ revises, status }) => revises === skill.name && status === "approved")
  );
}
