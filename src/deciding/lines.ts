// A person's decisions on one line of a handbook, which goes by the name of its note.
import { type Commit, remove } from "../../vault-schema/change.ts";
import type { Contents, Decision, Draft } from "../../vault-schema/contents.ts";
import { parseDraft, reseal } from "../../vault-schema/draft.ts";
import { slugify } from "../../vault-schema/names.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { decisionCommit, type Grounds } from "../curator/changes/decision.ts";
import { addLine, cutLine, displacements, openHandbooks, removeLine } from "../curator/changes/handbooks.ts";
import { withFields } from "../curator/changes/lesson-fields.ts";
import { displacedBy } from "../curator/lines/room.ts";
import { fullReason, obstacleTo, plannedLines } from "../curator/lines/rules.ts";
import { freePlaces } from "../curator/places.ts";
import { liveNotes, notesIn } from "../handbook/read.ts";
import type { LoggedDecision } from "../vault/decision-log.ts";

/** The note of the live line that goes by this name, id or path. A draft or skill of that name comes first. */
export function findLine(name: string, contents: Contents): Draft | undefined {
  if ([...contents.drafts, ...contents.skills].some((lesson) => lesson.name === slugify(name))) return undefined;
  return liveNotes(contents).find((note) => note.name === slugify(name) || [note.id, note.path].includes(name));
}

export function wasLine({ id, handbook }: Draft, decisions: Decision[]): boolean {
  return handbook !== undefined && decisions.some((decision) => decision.id === id && decision.action === "add");
}

interface Placing {
  action: string;
  reason: string;
  /** The note as it stands in another handbook, which the line leaves. */
  from?: Draft;
  /** The decision that once added the line, if it is to stand as that one left it. */
  added?: LoggedDecision | undefined;
}

/** Makes a note's line one of the person's. Its decision is the last commit, after those of the lines that make way. */
export function placeLine(note: Draft, contents: Contents, { action, reason, from, added }: Placing): Commit[] {
  const obstacle = obstacleTo(note, contents);
  if (obstacle) throw new UserError(`${note.name}: ${obstacle}`);
  const displaced = displacedBy(note, plannedLines(contents), true);
  if (!displaced) throw new UserError(`${note.name}: ${fullReason(note, "person")}`);
  const [handbooks, now] = [openHandbooks(contents, freePlaces(contents)), Date.now()];
  const before = displacements(displaced, note, now, handbooks);
  const grounds: Grounds = { by: "person", reason, now: now + 1 };
  const origin = added ? { by: added.by, reason: added.reason, now: Date.parse(added.at) } : grounds;
  const changes = [...(from ? cutLine(from, handbooks) : []), ...addLine(note, origin, handbooks)];
  const projects = [...note.projects, ...(from?.projects ?? [])];
  return [...before, decisionCommit(action, { ...note, projects }, grounds, changes)];
}

/** A line's draft or note for other projects. That changes none of its words, so it is still as it was mined. */
export function rescoped(note: Draft, projects: string[]): Draft {
  const text = reseal(note.path, note.text, withFields(note, { project: projects.join(", ") }));
  return parseDraft(note.path, text, note.files);
}

/**
 * The commits that take back the adding or the leaving of a line, whatever came into its handbook since and wherever
 * that lies now. Nothing for any other decision.
 */
export function undoLine(
  decision: LoggedDecision,
  log: LoggedDecision[],
  contents: Contents,
  reason: string,
): Commit[] | undefined {
  const { action, id, name, path } = decision;
  const live = liveNotes(contents).find((note) => note.id === id);
  if (action === "add") {
    if (!live && notesIn(contents).some((note) => note.id === id))
      throw new UserError(`the line of ${name} has been edited or removed since, so nothing was undone`);
    if (!live) return undefined;
    const grounds: Grounds = { by: "person", reason, now: Date.now() };
    const changes = removeLine(live, undefined, grounds, openHandbooks(contents, freePlaces(contents)));
    return [decisionCommit("undo", live, grounds, [...changes, remove(path)])];
  }
  const note = [...contents.drafts, ...contents.archive].find((lesson) => lesson.id === id);
  if (action !== "retire" || note?.kind !== "draft") return undefined;
  // A line that the curator took out comes back as the person's, or the curator would take it out again.
  const previous = log
    .slice(log.indexOf(decision) + 1)
    .find((one) => one.id === id && !one.undone && one.action !== "undo");
  const added = decision.by === "person" && previous?.action === "add" ? previous : undefined;
  const commits = placeLine(note, contents, { action: "undo", reason, added });
  commits.at(-1)?.changes.push(remove(path));
  return commits;
}

/** The live traps that are about a program or the machine, on which the person has not said where they apply. */
export function portableLines(contents: Contents, decisions: Decision[]): Draft[] {
  const isSettled = ({ id }: Draft): boolean => decisions.some((one) => one.id === id && one.action === "scope");
  return liveNotes(contents).filter((note) => isPortable(note) && !isSettled(note));
}

export function isPortable({ handbook, about = "project", projects }: Draft): boolean {
  return handbook === "traps" && about !== "project" && projects.length > 0;
}
