// An editor that stayed open saves a note where it no longer lies. What the person changed goes to where it is now.

import { posix } from "node:path";
import { type Change, type Commit, remove, write } from "../../../vault-schema/change.ts";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { draftPath, EVIDENCE_FILE, SCRIPT_FILE } from "../../../vault-schema/layout.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { archiveDraft, archiveFields, archiveLesson, moveDraft, whyArchived } from "../../curator/changes/archive.ts";
import type { Grounds } from "../../curator/changes/decision.ts";
import { followSteps } from "../../curator/changes/derived.ts";
import { openHandbooks, removeLine } from "../../curator/changes/handbooks.ts";
import { takeBack } from "../../curator/changes/merge-notes.ts";
import { draftFromOutside } from "../../curator/changes/revision.ts";
import { skillTextOf } from "../../curator/changes/skill-text.ts";
import { linesBeyond, splitLines } from "../../text/merge-lines.ts";
import type { LoggedDecision } from "../../vault/decision-log.ts";
import { readText } from "../../vault/files.ts";
import { readLog } from "../../vault/log.ts";
import { committedText } from "../../vault/revisions.ts";
import { reverse, versionsOf } from "../reversal.ts";
import { type Difference, draftInBlob, placeOf, skillAt } from "./differences.ts";
import { recorded, type Settling } from "./settling.ts";
import { cautionsAbout, isRejected } from "./skills.ts";

type Lesson = Draft | Skill;

interface StaleSave {
  saved: Lesson;
  /** As it was when it left that place, and the commit in which it did. */
  last: Lesson;
  commit: string;
  /** Makes the place as it was before the save. */
  clear: Change;
}

function asStaleSave({ place, was, now }: Difference, { dir, base }: Settling): StaleSave | undefined {
  if (!now || now.archived || placeOf(now) !== place) return undefined;
  // A revision of the skill may have been given its draft's old place.
  const isOverwritten = was?.kind === "draft" && now.kind === "draft" && was.revises && was.origin !== now.origin;
  if (!isOverwritten && committedText(dir, base, now.path) !== undefined) return undefined;
  const [removal] = readLog(dir, { revisions: [base], paths: [now.path], options: ["-1", "--diff-filter=D"] });
  const commit = removal?.id;
  if (!commit) return undefined;
  const last =
    now.kind === "draft" ? draftInBlob(dir, place, `${commit}^:${place}`) : skillAt(dir, `${commit}^`, place);
  // A new note under an old name is no old note.
  const isSame =
    last?.kind === "draft" && now.kind === "draft"
      ? last.id === now.id && (last.generatedAt ? last.generatedAt === now.generatedAt : isAlike(last, now))
      : last && now.kind === "skill" && !now.promotedAt && isAlike(last, now);
  if (!last || !isSame) return undefined;
  return { saved: now, last, commit, clear: isOverwritten ? write(place, was.text) : remove(now.path) };
}

/** Most of its lines are still there. */
function isAlike(last: Lesson, saved: Lesson): boolean {
  const lines = splitLines(last.text).filter((line) => line.trim() !== "" && line !== "---");
  return linesBeyond(lines, splitLines(saved.text)).length < lines.length / 2;
}

/** `current` with the change from `last` to `saved` in it. Nothing on a clash. */
function carried(path: string, last: string, saved: string, current: string): string | undefined {
  return ifReadable(() => takeBack(path, [saved, last, current]));
}

interface Carried {
  changes: Change[];
  notes: string[];
}

function carryIntoSkill({ saved, last }: StaleSave, skill: Skill, { dir, now }: Settling): Carried | undefined {
  const promotion = { name: skill.name, by: "person", now } as const;
  const [before, after] = [last, saved].map((lesson) =>
    lesson.kind === "draft" ? skillTextOf(lesson, promotion) : { skill: lesson.text, evidence: "", script: "" },
  );
  if (!before || !after) return undefined;
  const text = carried(skill.path, before.skill, after.skill, skill.text);
  const edited = text && ifReadable(() => parseSkill(skill.folder, { skill: text }));
  if (!text || !edited) return undefined;
  const isScriptEdited = !!after.script && after.script !== before.script;
  const result = { ...skill, text, passages: edited.passages, ...(isScriptEdited && { hasOwnScript: true as const }) };
  const followed = followSteps(skill, result);
  const changes = [...(followed.text === skill.text ? [] : [write(skill.path, followed.text)]), ...followed.changes];
  if (isScriptEdited) {
    if ((readText(dir, skill.folder, SCRIPT_FILE) ?? "") !== (before.script ?? "")) return undefined;
    changes.push(write(`${skill.folder}/${SCRIPT_FILE}`, after.script ?? "", "executable"));
  }
  const path = `${skill.folder}/${EVIDENCE_FILE}`;
  const sections = (evidence: string): string => evidence.slice(evidence.indexOf("\n# "));
  if (sections(before.evidence) !== sections(after.evidence)) {
    const evidence = carried(path, before.evidence, after.evidence, readText(dir, path) ?? "");
    if (!evidence) return undefined;
    changes.push(write(path, evidence));
  }
  return { changes, notes: [...followed.notes, ...cautionsAbout(skill, result)] };
}

function carryInto(save: StaleSave, heir: Lesson, settling: Settling): Carried | undefined {
  if (heir.kind === "skill") return carryIntoSkill(save, heir, settling);
  const text = save.saved.kind === "draft" && carried(heir.path, save.last.text, save.saved.text, heir.text);
  return text ? { changes: text === heir.text ? [] : [write(heir.path, text)], notes: [] } : undefined;
}

/** What cannot be carried over waits as a draft, or if it was rejected, lies in the archive. */
function setAside({ saved, clear }: StaleSave, why: string, settling: Settling, rejection?: Grounds): Change[] {
  const { places, now } = settling;
  const name = places("drafts", `${saved.name}-saved`);
  const path = draftPath(name);
  const fields = { name, id: shortHash(`${name} ${now}`), hold: why };
  const text = draftFromOutside(
    { path, text: saved.text, origin: "person", now },
    { ...fields, project: projectField(saved.projects) },
  );
  const archived = rejection
    ? archiveDraft(parseDraft(path, text), "rejected", rejection, places)
    : [write(path, text)];
  return [clear, ...archived];
}

function rejectHeir(heir: Lesson, grounds: Grounds, { places, contents }: Settling): Change[] {
  if (heir.kind === "draft" && heir.archived?.cause === "handbook")
    return removeLine(heir, "rejected", grounds, openHandbooks(contents, places));
  if (!heir.archived) return archiveLesson(heir, "rejected", grounds, places);
  return heir.kind === "skill"
    ? [whyArchived(heir.name, heir.folder, "rejected", grounds)]
    : moveDraft(heir, heir.path, { status: "rejected", ...archiveFields("rejected", grounds) });
}

/** Takes out of the other skill or draft what a merge put into it. Nothing if that has changed in the same place. */
function unmerge(merge: LoggedDecision, { dir }: Settling): Change[] | undefined {
  const versions = versionsOf(dir, merge);
  const folders = versions.paths.filter((path) => versions.before.has(path) && versions.after.has(path));
  const isOfTarget = (path: string): boolean =>
    folders.some((note) => path === note || (note.startsWith("skills/") && path.startsWith(`${posix.dirname(note)}/`)));
  const changes = reverse(versions, versions.paths.filter(isOfTarget));
  return typeof changes === "string" ? undefined : changes;
}

function rejected(
  save: StaleSave,
  heir: Lesson | undefined,
  merge: LoggedDecision | undefined,
  settling: Settling,
): Commit[] {
  const { saved, clear } = save;
  const paths = [saved.path];
  const taken = merge ? unmerge(merge, settling) : [];
  const kept = heir && !heir.archived && heir.kind === "skill" ? carryInto(save, heir, settling) : undefined;
  const hasWords = linesBeyond(splitLines(saved.text), splitLines(save.last.text)).some(
    (line) => !/^\s*status\b/i.test(line),
  );
  const changes = (grounds: Grounds): Change[] => [
    ...(taken ?? []),
    ...(kept?.changes ?? []),
    ...(heir && (kept || !hasWords) ? [clear] : setAside(save, grounds.reason, settling, grounds)),
    ...(heir ? rejectHeir(heir, grounds, settling) : []),
  ];
  const outcome = taken
    ? "what the merge added was taken out again"
    : "what the merge added has changed since and is still in use, so take it out by hand";
  const reason = merge ? `you dismissed it after it was merged; ${outcome}` : `you dismissed it in ${saved.path}`;
  return recorded({ action: "archive", lesson: heir ?? saved, reason, paths, changes }, settling);
}

function edited(save: StaleSave, heir: Lesson, settling: Settling): Commit[] {
  const { saved, clear } = save;
  const result = carryInto(save, heir, settling);
  if (!result) {
    const why = `you saved it in ${saved.path}, and it clashes with a later change in ${heir.path}`;
    return [{ kind: "settle", summary: `keep a late edit of ${heir.name}`, changes: setAside(save, why, settling) }];
  }
  if (result.changes.length === 0)
    return [{ kind: "settle", summary: `${saved.path} is ${heir.path} now`, changes: [clear] }];
  const reason = [`you edited it in ${saved.path}`, ...result.notes].join("; ");
  const changes = (): Change[] => [clear, ...result.changes];
  return recorded({ action: "edit", lesson: heir, reason, paths: [saved.path], changes }, settling);
}

/** Nothing if the difference is no such save. */
export function staleSave(difference: Difference, log: LoggedDecision[], settling: Settling): Commit[] | undefined {
  const save = asStaleSave(difference, settling);
  if (!save) return undefined;
  const { saved, last, commit } = save;
  const { skills, drafts, archive } = settling.contents;
  // A skill that was never promoted takes its id from its name, and the decision that renamed it has the new one.
  const decision = log.find((one) => one.commit === commit);
  const heir = [...skills, ...drafts, ...archive].find(
    (lesson) =>
      lesson.path !== saved.path &&
      !(lesson.kind === "draft" && lesson.revises && !("revises" in last && last.revises)) &&
      (lesson.id === last.id || (decision?.action === "rename" && lesson.name === decision.name)),
  );
  const isRevision = last.kind === "draft" && last.revises && decision?.action === "merge" && !decision.undone;
  if (isRejected(saved)) {
    if (isRevision) return rejected(save, undefined, decision, settling);
    if (!heir) return undefined;
    const isMerged = heir.archived?.cause === "merged";
    const merge = log.find(({ action, id, undone }) => isMerged && action === "merge" && id === heir.id && !undone);
    return rejected(save, heir, merge, settling);
  }
  const target = isRevision ? skills.find(({ name }) => name === last.revises) : heir;
  if (target && !target.archived) return edited(save, target, settling);
  // A skill that the person took out of use must not go live again because an editor saved it.
  if (!target || saved.kind === "draft") return undefined;
  const why = `you saved it in ${saved.path} after it was archived`;
  return [{ kind: "settle", summary: `keep a late edit of ${saved.name}`, changes: setAside(save, why, settling) }];
}
