// A fix that the person has turned down stays so, whether it comes back as a recovery or as a pitfall.

import type { Contents, Decision, Draft, History, Lesson, Skill } from "../../vault-schema/contents.ts";
import { shareProject } from "../../vault-schema/contents.ts";
import { inlineCode, instructionOf, isSameError, type KnownFix, procedureOf, shapesOf } from "../procedure/index.ts";
import { standingOf } from "./standing.ts";

/** A fix without its wording, which differs between a recovery and its pitfall, and drifts as evidence grows. */
export interface FixGist {
  error: string;
  /** Its commands without their arguments, and the options and files that it names. */
  means: string[];
  /** Empty when it applies everywhere. */
  projects: string[];
}

export function gistOf({ error, cure }: KnownFix, { projects }: Pick<Lesson, "projects">): FixGist {
  const means = cure.flatMap((passage) => {
    // Read as a pitfall's cure is, so that a recovery and its pitfall come out alike.
    const instruction = instructionOf({ ...passage, role: "pitfalls" });
    const named = inlineCode(instruction).filter((text) => !instruction.commands.includes(text) && !text.endsWith("/"));
    return [...shapesOf([instruction]).map(({ path }) => path), ...named];
  });
  return { error, means, projects };
}

/** A pitfall leaves out the retry with which its recovery ends. */
function isWithin(part: string[], whole: string[]): boolean {
  return part.length === 0 ? whole.length === 0 : part.every((one) => whole.includes(one));
}

export function isSameFix(a: FixGist, b: FixGist): boolean {
  const hasSameMeans = isWithin(a.means, b.means) || isWithin(b.means, a.means);
  return shareProject(a, b) && hasSameMeans && isSameError(a.error, b.error);
}

export function isRefused(fix: KnownFix, lesson: Pick<Lesson, "projects">, refused: FixGist[]): boolean {
  const gist = refused.length > 0 ? gistOf(fix, lesson) : undefined;
  return gist !== undefined && refused.some((other) => isSameFix(gist, other));
}

interface Past {
  contents: Contents;
  history: History;
  decisions: Decision[];
}

/** Rejected, put away, or a skill that the person took back. What the curator took back only waits. */
function isTurnedDown(lesson: Draft | Skill, past: Past): boolean {
  if (lesson.archived)
    return lesson.archived.by === "person" && !["merged", "handbook"].includes(lesson.archived.cause);
  if (lesson.kind === "skill" || lesson.status !== "draft")
    return lesson.kind === "draft" && lesson.status === "rejected";
  const lastMove = past.decisions.findLast(({ id, action }) => id === lesson.id && /^(?:pro|de)mote$/.test(action));
  const onlyWaits =
    lastMove?.action === "demote" && lastMove.by === "curator" && !past.history.reverted.includes(lesson.path);
  return past.history.everPromoted.includes(lesson.id) && !onlyWaits;
}

/** All that the person turned down. A draft whose promotion they took back may have lapsed since. */
export function dismissedLessons(past: Past, deleted: Draft[]): Lesson[] {
  const { drafts, archive } = past.contents;
  const hasLapsed = (lesson: Draft | Skill): boolean =>
    lesson.kind === "draft" &&
    standingOf(lesson) === "lapsed" &&
    isTurnedDown({ ...lesson, archived: undefined }, past);
  const turnedDown = [...drafts, ...archive].filter((lesson) => isTurnedDown(lesson, past) || hasLapsed(lesson));
  return [...turnedDown, ...deleted].filter((lesson) => !(lesson.kind === "draft" && lesson.revises));
}

/** The recoveries that the person turned down. `deleted` are the drafts that they deleted. */
export function refusedRecoveries(past: Past, deleted: Draft[]): Lesson[] {
  const isRecovery = (lesson: Draft | Skill): boolean =>
    lesson.category === "error-recovery" && !(lesson.kind === "draft" && lesson.revises);
  const { drafts, archive } = past.contents;
  const turnedDown = [...drafts, ...archive].filter((lesson) => isRecovery(lesson) && isTurnedDown(lesson, past));
  return [...turnedDown, ...deleted.filter(isRecovery)];
}

export function fixesOfRecovery(lesson: Lesson): FixGist[] {
  return procedureOf(lesson).fixes.flatMap((fix) => (fix.pitfall ? [] : gistOf(fix, lesson)));
}

/** The pitfalls that a person's change took out of a skill. One that they only reworded still quotes its error. */
export function pitfallsDropped(before: Skill, after: Skill): FixGist[] {
  const dropped = procedureOf(before).fixes.filter(({ pitfall, error }) => pitfall && !after.text.includes(error));
  return dropped.map((fix) => gistOf(fix, after));
}
