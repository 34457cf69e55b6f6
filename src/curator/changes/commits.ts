// Verdicts as commits. Kept apart from the rules, so that a plan can be shown without loading the Markdown parser.

import { type Change, type Commit, remove, write } from "../../../vault-schema/change.ts";
import { type Draft, isRetirement, type Lesson, type Skill } from "../../../vault-schema/contents.ts";
import type { Fields } from "../../../vault-schema/front-matter.ts";
import { skillFolder } from "../../../vault-schema/layout.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { freePlaces, type Places } from "../places.ts";
import { dueStamps } from "../stamps.ts";
import type { Situation, Verdict } from "../verdict.ts";
import { archiveCommit, archiveDraft, archiveSkill } from "./archive.ts";
import { decisionCommit, type Grounds } from "./decision.ts";
import { addLine, displacements, openHandbooks, retirement } from "./handbooks.ts";
import { mergeInto } from "./merge.ts";
import { promoteDraft, reviseSkill } from "./promotion.ts";

interface Applied {
  places: Places;
  skills: Skill[];
  /** What earlier commits of this plan have made of a draft or skill. */
  latest: Map<Lesson, Lesson>;
}

function promote(original: Draft, draft: Draft, grounds: Grounds, { places, latest }: Applied): Commit {
  const name = places("skills", draft.name, draft.projects[0]);
  const { changes, result } = promoteDraft(draft, { name, ...grounds });
  latest.set(original, result);
  const reason = name === draft.name ? grounds.reason : `${grounds.reason}; the name ${draft.name} was taken`;
  return decisionCommit("promote", result, { ...grounds, reason }, changes);
}

function archiveAbsorbed(draft: Draft, grounds: Grounds, { places, skills }: Applied): Change[] {
  const { absorbs } = parseNote(draft.path, draft.text).data;
  const absorbed = skills.find(({ id, name }) => id === absorbs && name !== draft.revises);
  return absorbed
    ? archiveSkill(absorbed, "merged", { ...grounds, reason: `merged into ${draft.revises}` }, places)
    : [];
}

function merge(draft: Draft, into: Lesson, grounds: Grounds, applied: Applied): Commit {
  const { places, latest } = applied;
  const target = latest.get(into) ?? into;
  if (isRetirement(draft)) {
    const why = { ...grounds, reason: `${grounds.reason}: ${draft.passages[0]?.prose.trim() ?? draft.description}` };
    const changes = [remove(draft.path), ...archiveSkill(target as Skill, "retired", why, places)];
    return decisionCommit("archive", target, why, changes);
  }
  if (draft.revises === target.name) {
    const { changes, result } = reviseSkill(draft, target as Skill, grounds);
    latest.set(into, result);
    return decisionCommit("merge", target, grounds, [...changes, ...archiveAbsorbed(draft, grounds, applied)]);
  }
  const { changes, result } = mergeInto(draft, target, { approved: grounds.by === "person" });
  latest.set(into, result);
  return decisionCommit("merge", draft, grounds, [...changes, ...archiveDraft(draft, "merged", grounds, places)]);
}

function stamp(draft: Lesson, fields: Fields): Change[] {
  return Object.keys(fields).length > 0 ? [write(draft.path, editNote(parseNote(draft.path, draft.text), fields))] : [];
}

/** One commit per decision. `hold` and `keep` decide nothing; the dates that they set share a last commit. */
export function commitsFor(verdicts: Verdict[], situation: Situation): Commit[] {
  // An imported skill keeps its name, though its original may still be installed.
  const imported = verdicts.flatMap(({ draft }) => (draft.origin === "imported" ? draft.name : []));
  const reserved = situation.installed.flatMap(({ name }) => (imported.includes(name) ? [] : skillFolder(name)));
  const applied: Applied = {
    places: freePlaces(situation.contents, reserved),
    skills: situation.contents.skills,
    latest: new Map(),
  };
  const handbooks = openHandbooks(situation.contents, applied.places);
  const [commits, stamps]: [Commit[], Change[]] = [[], []];
  for (const [index, verdict] of verdicts.entries()) {
    const draft = (applied.latest.get(verdict.draft) ?? verdict.draft) as Draft;
    // A millisecond apart, so that the notes sort in the order of the decisions.
    const grounds: Grounds = { by: verdict.by ?? "curator", reason: verdict.reason, now: situation.now + index };
    if (verdict.action === "promote" && verdict.displaces) {
      commits.push(...displacements(verdict.displaces, draft, grounds.now, handbooks));
      commits.push(decisionCommit("add", draft, grounds, addLine(draft, grounds, handbooks)));
    } else if (verdict.action === "retire") commits.push(retirement(draft, verdict.cause, grounds, handbooks));
    else if (verdict.action === "promote") commits.push(promote(verdict.draft, draft, grounds, applied));
    else if (verdict.action === "merge") commits.push(merge(draft, verdict.into, grounds, applied));
    else if (verdict.action === "archive") {
      commits.push(archiveCommit(draft, verdict.cause, grounds, applied.places));
    } else stamps.push(...stamp(draft, dueStamps(verdict, situation)));
  }
  return [...commits, { kind: "date", summary: "note when drafts were edited or queued", changes: stamps }];
}
