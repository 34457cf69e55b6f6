// Where two machines decided differently on one draft or skill, which decision stands.
import type { Draft, Skill } from "../../../vault-schema/contents.ts";

/** From the weakest to the strongest. */
const STANDINGS = ["lapsed", "draft", "ruled out", "approved", "skill", "put away", "rejected"] as const;
export type Standing = (typeof STANDINGS)[number];

export function standingOf(guide: Draft | Skill): Standing {
  const { archived } = guide;
  if (!archived) return guide.kind === "skill" ? "skill" : guide.status;
  if (archived.cause === "rejected" || archived.cause === "retired") return "rejected";
  if (archived.by !== "curator") return "put away";
  return ["weak", "expired", "superseded"].includes(archived.cause) ? "lapsed" : "ruled out";
}

export interface Contender {
  guide: Draft | Skill;
  /** A person has changed its words since the sides parted. */
  isReworded: boolean;
  /** A draft whose promotion a person took back. */
  isReverted: boolean;
}

/** What the curator decided without knowing what the person did on the other machine. */
function overrules({ guide, isReworded, isReverted }: Contender, other: Draft | Skill): boolean {
  if (guide.kind !== "draft" || guide.archived) return false;
  if (other.kind === "skill") return isReverted && other.promotedBy === "curator" && !other.archived;
  return standingOf(other) === "lapsed" || (isReworded && standingOf(other) === "ruled out");
}

function weightOf({ guide, isReworded }: Contender): number[] {
  const byPerson = guide.kind === "skill" && guide.promotedBy === "person";
  return [
    STANDINGS.indexOf(standingOf(guide)),
    Number(!!guide.archived),
    Number(byPerson),
    Number(isReworded),
    guide.occurrences,
  ];
}

/** Whether `a` wins. If only one side decided anything, its decision stands, however weak. */
export function prevails(a: Contender, b: Contender, base: Draft | Skill | undefined): boolean {
  if (overrules(a, b.guide) || overrules(b, a.guide)) return overrules(a, b.guide);
  const [own, other, before] = [a.guide, b.guide, base].map((guide) => guide && standingOf(guide));
  if (own !== other && (own === before || other === before)) return other === before;
  const weights = weightOf(b);
  const difference = weightOf(a).map((weight, index) => weight - (weights[index] ?? 0));
  return (difference.find((one) => one !== 0) ?? 0) >= 0;
}
