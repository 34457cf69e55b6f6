// A proposal is a held draft that revises a skill. Its `pattern` says what it is based on and what it would change,
// so that it is withdrawn when the skill moves on, and what was rejected is not asked again.
import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import type { Situation } from "../curator/verdict.ts";
import { departureId } from "./drift.ts";
import type { Departure } from "./use/record.ts";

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
  return `change ${shortHash(`${skills.map(({ id }) => id).sort()} ${change}`)}`;
}

export function mergerMark(a: Skill, b: Skill): string {
  return changeMark([a, b], "merge");
}

export function departureMark(skill: Skill, departure: Departure): string {
  return changeMark([skill], departureId(departure));
}

export function identityOf(skills: Skill[], marks: string[]): Pick<Draft, "id" | "pattern"> {
  const pattern = [...skills.map(baseMark), ...marks.toSorted()];
  return { id: shortHash(pattern.join()), pattern };
}

/** Approving one would overwrite what was written since. One that a person has touched is theirs. */
export function outdatedProposals({ contents, history }: Situation): Draft[] {
  const open = contents.drafts.filter(
    ({ revises, status, path }) => revises && status === "draft" && !history.editedAt[path],
  );
  const current = new Set(open.length > 0 ? contents.skills.map(baseMark) : []);
  return open.filter(({ pattern }) => pattern.some((part) => part.startsWith(BASE) && !current.has(part)));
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
