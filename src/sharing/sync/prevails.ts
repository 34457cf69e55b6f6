// Where two machines decided differently on one draft or skill, which decision stands.

import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { STANDINGS, standingOf } from "../../curator/standing.ts";

export interface Contender {
  lesson: Draft | Skill;
  /** A person has changed its words since the sides parted. */
  isReworded: boolean;
  /** A draft whose promotion a person took back. */
  isReverted: boolean;
}

/** What the curator decided without knowing what the person did on the other machine. */
function overrules({ lesson, isReworded, isReverted }: Contender, other: Draft | Skill): boolean {
  if (lesson.kind !== "draft" || lesson.archived) return false;
  if (other.kind === "skill") return isReverted && other.promotedBy === "curator" && !other.archived;
  return standingOf(other) === "lapsed" || (isReworded && standingOf(other) === "ruled out");
}

function weightOf({ lesson, isReworded }: Contender): number[] {
  const byPerson = lesson.kind === "skill" && lesson.promotedBy === "person";
  return [
    STANDINGS.indexOf(standingOf(lesson)),
    Number(!!lesson.archived),
    Number(byPerson),
    Number(isReworded),
    lesson.occurrences,
  ];
}

/** Whether `a` wins. If only one side decided anything, its decision stands, however weak. */
export function prevails(a: Contender, b: Contender, base: Draft | Skill | undefined): boolean {
  if (overrules(a, b.lesson) || overrules(b, a.lesson)) return overrules(a, b.lesson);
  const [own, other, before] = [a.lesson, b.lesson, base].map((lesson) => lesson && standingOf(lesson));
  if (own !== other && (own === before || other === before)) return other === before;
  const weights = weightOf(b);
  const difference = weightOf(a).map((weight, index) => weight - (weights[index] ?? 0));
  return (difference.find((one) => one !== 0) ?? 0) >= 0;
}
