// A proposal is a held draft that revises a skill. Its `pattern` marks each change that it would make, so that what
// was rejected is not asked again.
import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import type { Situation } from "../curator/verdict.ts";
import { departureId } from "./drift.ts";
import type { Departure } from "./use/record.ts";

const CHANGE = "change ";
const BASE = "base ";

export interface Proposal extends Pick<Draft, "name" | "id" | "projects" | "text"> {
  reason: string;
}

/** The same while a skill says the same, whatever its trust and tier. */
function baseMark({ name, description, passages }: Skill): string {
  return BASE + shortHash(JSON.stringify([name, description, passages.map(({ markdown }) => markdown)]));
}

/** Names one change to these skills, through renames and on every machine. */
function changeMark(skills: Skill[], change: string): string {
  return CHANGE + shortHash(`${skills.map(({ id }) => id).sort()} ${change}`);
}

export function mergerMark(a: Skill, b: Skill): string {
  return changeMark([a, b], "merge");
}

export function departureMark(skill: Skill, departure: Departure): string {
  return changeMark([skill], departureId(departure));
}

/** The id is new for each text of the skill, so that a proposal is never taken for one that was superseded. */
export function identityOf(skill: Skill, marks: string[], absorbed?: Skill): Pick<Draft, "id" | "pattern"> {
  const pattern = [...marks.toSorted(), ...(absorbed ? [baseMark(absorbed)] : [])];
  return { id: shortHash(baseMark(skill) + pattern.join()), pattern };
}

/** Those whose skill is gone, or whose second skill has changed. One that a person has touched is theirs. */
export function outdatedProposals({ contents, history }: Situation): Draft[] {
  return contents.drafts.filter(({ revises, status, path, pattern }) => {
    if (!revises || !pattern[0]?.startsWith(CHANGE) || status !== "draft" || history.editedAt[path]) return false;
    const base = pattern.find((part) => part.startsWith(BASE));
    const isLive = contents.skills.some(({ name }) => name === revises);
    return !isLive || (base !== undefined && !contents.skills.some((skill) => baseMark(skill) === base));
  });
}

/** The marks of changes that a person has turned down, or that lie before them now. */
export function settledMarks(situation: Situation, cleared: Draft[]): Set<string> {
  const { drafts, archive } = situation.contents;
  const outdated = outdatedProposals(situation);
  const open = drafts.filter((draft) => !outdated.includes(draft));
  const rejected = [...archive, ...cleared].filter(({ archived }) => archived?.by !== "curator");
  return new Set([...open, ...rejected].flatMap(({ pattern }) => pattern));
}

/** One revision of a skill at a time, since each replaces its whole text. */
export function hasOpenRevision({ name }: Skill, situation: Situation): boolean {
  const outdated = outdatedProposals(situation);
  return situation.contents.drafts.some((draft) => draft.revises === name && !outdated.includes(draft));
}
