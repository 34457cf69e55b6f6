// The curator's rules for the draft of a handbook's line. `../rules.ts` puts them in order among the others.

import { appliesTo, type Contents, type Draft, type Lesson } from "../../../vault-schema/contents.ts";
import type { Decider } from "../../../vault-schema/draft-fields.ts";
import { SKILL_FILE, skillFolder } from "../../../vault-schema/layout.ts";
import { withRole } from "../../../vault-schema/passages.ts";
import { faultText } from "../../../vault-schema/user-error.ts";
import { damageOf } from "../../handbook/faults.ts";
import { handbookName, handbooksIn, isHandbook, lineOf, projectOfHandbook, removedNotes } from "../../handbook/read.ts";
import { hasRefusedFix } from "../objections.ts";
import type { Ruling, RunState, Situation } from "../verdict.ts";
import { isSaidBy, saysTheSame } from "./likeness.ts";
import { displacedBy, type PlannedLine } from "./room.ts";

/** After a list marker, these would begin a heading, a quotation, a rule, HTML or a link's definition. */
const OPENS_A_BLOCK = /^(?:#{1,6}(?: |$)|[><]|[-*_ ]{3,}$|\[[^\]]*\]:)/;

export function plannedLines(contents: Contents): PlannedLine[] {
  return handbooksIn(contents).flatMap(({ project, lines }) => lines.map((line) => ({ ...line, project })));
}

/** Why the draft's line cannot be an item of a handbook, if it cannot. */
function flawOf(draft: Draft): string | undefined {
  const [passages, line] = [withRole(draft, "line"), lineOf(draft)];
  if (!line) return "it has no line; write one under `## Handbook line`";
  if (draft.projects.length > 1) return "a line belongs to one project, or to all";
  const isBlock = passages.length > 1 || passages.some(({ code }) => code.some(({ lang }) => lang !== undefined));
  const opensComment = /%%|<!--/.test(line.replace(/(`+).+?\1/g, ""));
  return isBlock || opensComment || OPENS_A_BLOCK.test(line) ? "its line must be one plain paragraph" : undefined;
}

function damageIn(contents: Contents, project: string | undefined): string | undefined {
  const path = `${skillFolder(handbookName(project))}/${SKILL_FILE}`;
  const handbook = handbooksIn(contents).find((one) => one.project === project);
  const fault = handbook ? damageOf(handbook) : contents.unreadable.find((one) => one.path === path);
  return fault && `its handbook must be mended first: ${faultText(fault)}`;
}

/** What keeps even a person from adding the draft's line. */
export function obstacleTo(draft: Draft, contents: Contents): string | undefined {
  return flawOf(draft) ?? damageIn(contents, draft.projects[0]);
}

export function malformed(draft: Draft): Ruling | undefined {
  const flaw = flawOf(draft);
  return flaw ? { action: "hold", reason: `waits for you: ${flaw}` } : undefined;
}

/** The decision outlasts a handbook that was cleared out of the archive. */
function isDismissed(project: string | undefined, { contents, decisions }: Situation): boolean {
  const isIts = (lesson: Lesson): boolean => isHandbook(lesson) && projectOfHandbook(lesson) === project;
  if (contents.archive.some((lesson) => isIts(lesson) && lesson.archived?.by === "person")) return true;
  const last = decisions.findLast(({ name, by }) => name === handbookName(project) && by === "person");
  return last?.action === "archive" && !contents.skills.some(isIts);
}

export function closedHandbook(draft: Draft, state: RunState): Ruling | undefined {
  const [project] = draft.projects;
  const reason = isDismissed(project, state)
    ? `you dismissed ${handbookName(project)}`
    : damageIn(state.contents, project);
  return reason ? { action: "keep", queued: true, reason } : undefined;
}

export function dismissedAs(draft: Draft, dismissed: Lesson[]): string | undefined {
  const earlier = dismissed.find((other) => other.path !== draft.path && saysTheSame(draft, other));
  return earlier && `you dismissed it before, as ${earlier.name}`;
}

export function dismissedBefore(draft: Draft, { contents, dismissed, refused }: RunState): Ruling | undefined {
  if (hasRefusedFix(draft, refused))
    return { action: "archive", cause: "rejected", reason: "it has a fix that you dismissed" };
  const reason = dismissedAs(draft, [...dismissed, ...removedNotes(contents)]);
  return reason ? { action: "archive", cause: "rejected", reason } : undefined;
}

/** Hooks tell the fix or rule of a skill unasked, as they do a line. A command's skill is told to nobody. */
export function saidAlready(draft: Draft, { contents, lines }: RunState): Ruling | undefined {
  const [project] = draft.projects;
  const skills = draft.handbook === "commands" ? [] : contents.skills.filter((skill) => !isHandbook(skill));
  const skill = skills.find((one) => appliesTo(one, project) && saysTheSame(draft, one));
  const line = lines.find((one) => {
    if (one.project === project) return isSaidBy(draft, one);
    return one.project === undefined && (isSaidBy(draft, one) || (one.note && saysTheSame(draft, one.note)));
  });
  const where = skill ? `the skill ${skill.name}` : line && handbookName(line.project);
  return where ? { action: "archive", cause: "duplicate", reason: `${where} says it already` } : undefined;
}

export function namesWhatIsGone(draft: Draft, { gone }: RunState): Ruling | undefined {
  const reason = gone?.get(draft.path);
  return reason ? { action: "keep", reason } : undefined;
}

/** A fix or a rule reaches agents through the hooks as a skill too, so it needs no room in the handbook. */
export function canBeSkill(draft: Draft): boolean {
  return draft.handbook !== "commands" && withRole(draft, "procedure").length > 0;
}

/** A promotion as a line, or nothing if it does not fit. */
export function asLine(draft: Draft, { lines }: RunState, { reason, by }: Ruling): Ruling | undefined {
  const displaces = displacedBy(draft, lines, by === "person");
  const name = handbookName(draft.projects[0]);
  return displaces && { action: "promote", displaces, by, reason: `${reason}; a line of ${name}` };
}

export function fullReason({ projects }: Draft, by: Decider = "curator"): string {
  const advice = by === "person" ? " of lines that you chose; delete or shorten one first" : "";
  return `${handbookName(projects[0])} is full${advice}`;
}
