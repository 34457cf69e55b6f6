// A fix that the person has turned down stays so, whether it comes back as a recovery or as a pitfall.
import type { Contents, Decision, Draft, History, Lesson, Skill } from "../../vault-schema/contents.ts";
import { classify, parseShell } from "../steps/index.ts";
import { errorFinder } from "../text/error-finder.ts";
import { commandsIn } from "./commands.ts";
import { fixesOf, type StatedFix } from "./known-fixes.ts";

/** A fix without its wording, which differs between a recovery and its pitfall, and drifts as evidence grows. */
export interface FixGist {
  error: string;
  /** Its commands without their arguments, and the options and files that it names. */
  means: string[];
  /** Empty when it applies everywhere. */
  projects: string[];
}

export function gistOf({ error, remedy }: StatedFix, { projects }: Pick<Lesson, "projects">): FixGist {
  const means = remedy.flatMap((passage) => {
    const commands = commandsIn(passage);
    const named = passage.code.flatMap(({ text, lang }) => (lang !== undefined || commands.includes(text) ? [] : text));
    const paths = commands.flatMap((text) => parseShell(text).commands).map((command) => classify(command).path);
    return [...paths, ...named.filter((text) => !text.endsWith("/"))];
  });
  return { error, means, projects };
}

/** A pitfall leaves out the retry with which its recovery ends. */
function isWithin(part: string[], whole: string[]): boolean {
  return part.length === 0 ? whole.length === 0 : part.every((one) => whole.includes(one));
}

export function isSameFix(a: FixGist, b: FixGist): boolean {
  const isEverywhere = a.projects.length === 0 || b.projects.length === 0;
  return (
    (isEverywhere || a.projects.some((project) => b.projects.includes(project))) &&
    (isWithin(a.means, b.means) || isWithin(b.means, a.means)) &&
    (errorFinder(a.error)(b.error) || errorFinder(b.error)(a.error))
  );
}

export function isRefused(fix: StatedFix, lesson: Pick<Lesson, "projects">, refused: FixGist[]): boolean {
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
  if (lesson.archived) return lesson.archived.by === "person" && lesson.archived.cause !== "merged";
  if (lesson.kind === "skill" || lesson.status !== "draft")
    return lesson.kind === "draft" && lesson.status === "rejected";
  const lastMove = past.decisions.findLast(({ id, action }) => id === lesson.id && /^(?:pro|de)mote$/.test(action));
  const onlyWaits =
    lastMove?.action === "demote" && lastMove.by === "curator" && !past.history.reverted.includes(lesson.path);
  return past.history.everPromoted.includes(lesson.id) && !onlyWaits;
}

/** The fixes of the recoveries that the person turned down. `deleted` are the drafts that they deleted. */
export function refusedRecoveries(past: Past, deleted: Draft[]): FixGist[] {
  const isRecovery = (lesson: Draft | Skill): boolean =>
    lesson.category === "error-recovery" && !(lesson.kind === "draft" && lesson.revises);
  const { drafts, archive } = past.contents;
  const turnedDown = [...drafts, ...archive].filter((lesson) => isRecovery(lesson) && isTurnedDown(lesson, past));
  return [...turnedDown, ...deleted.filter(isRecovery)].flatMap((lesson) =>
    fixesOf(lesson).flatMap((fix) => (fix.pitfall ? [] : gistOf(fix, lesson))),
  );
}

/** The pitfalls that a person's change took out of a skill. One that they only reworded still quotes its error. */
export function pitfallsDropped(before: Skill, after: Skill): FixGist[] {
  const dropped = fixesOf(before).filter(({ pitfall, error }) => pitfall && !after.text.includes(error));
  return dropped.map((fix) => gistOf(fix, after));
}
