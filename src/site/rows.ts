// Drafts, skills and decisions as lines of a list.

import { byConfidence, type Lesson, type Skill } from "../../vault-schema/contents.ts";
import { shellQuote } from "../agents/own-command.ts";
import type { Verdict } from "../curator/verdict.ts";
import { isHandbook } from "../handbook/read.ts";
import type { SkillReport } from "../lifecycle/report.ts";
import { usesOf } from "../lifecycle/report-words.ts";
import { bareReason, decisionWord, stateWord } from "../text/verdict-words.ts";
import type { LoggedDecision } from "../vault/decision-log.ts";
import { noteAddress } from "./addresses.ts";
import type { DecisionRow, DraftRow, EntryRow, FlaggedRow, LessonRow, Link, SkillRow } from "./page.ts";
import type { Snapshot } from "./snapshot.ts";

export function lessonLink({ name, path }: Pick<Lesson, "name" | "path">): Link {
  return { text: name, address: noteAddress(path) };
}

export function lessonRow({ title, path, name, description, projects }: Lesson): LessonRow {
  return { text: title, address: noteAddress(path), name, description, projects };
}

/** Its name, or its path where a name would be ambiguous. */
export function handleOf({ lessons }: Snapshot, lesson: Lesson): string {
  return lessons.some((other) => other.name === lesson.name && other.path !== lesson.path) ? lesson.path : lesson.name;
}

/** The most confident first. */
export function draftRows(snapshot: Snapshot, verdicts: Verdict[]): DraftRow[] {
  return verdicts
    .toSorted((a, b) => byConfidence(a.draft, b.draft))
    .map((verdict) => {
      const { draft, action, reason } = verdict;
      return {
        ...lessonRow(draft),
        ...{
          action,
          state: stateWord(verdict),
          reason: bareReason(reason),
          confidence: draft.confidence,
          occurrences: draft.occurrences,
        },
        category: draft.category ?? "uncategorised",
        isRisky: snapshot.risky.has(draft.path),
        word: shellQuote(handleOf(snapshot, draft)),
      };
    });
}

/** The notes that cannot be read, in one folder of the vault or in all. */
export function unreadableRows({ contents, strays }: Snapshot, folder = ""): FlaggedRow[] {
  return [...contents.unreadable, ...strays.map((path) => ({ path, reason: "it is no readable ledger entry" }))]
    .filter(({ path }) => path.startsWith(folder))
    .map(({ path, reason }) => ({ text: path, address: noteAddress(path), word: "cannot be read", reason }));
}

export function entryLink({ path, title }: EntryRow): Link {
  return { text: title || "Untitled", address: noteAddress(path) };
}

export function reportOn({ report }: Snapshot, { path }: Lesson): SkillReport | undefined {
  return report.skills.find((skill) => skill.path === path);
}

export function skillBadges(skill: Skill, report: SkillReport | undefined): string[] {
  const { trust, tier } = skill;
  if (isHandbook(skill)) return tier === "hot" ? ["handbook"] : ["handbook", tier];
  const marks = { pinned: report?.pinned, idle: report?.idle, "needs review": report?.needsReview };
  return [trust, tier, ...Object.entries(marks).flatMap(([mark, holds]) => (holds ? mark : []))];
}

export function skillRow(snapshot: Snapshot, skill: Skill): SkillRow {
  const report = reportOn(snapshot, skill);
  return { ...lessonRow(skill), badges: skillBadges(skill, report), uses: report && usesOf(report) };
}

export function decisionRow({ lessons }: Snapshot, decision: LoggedDecision): DecisionRow {
  const { name, id, by, at, reason, undone } = decision;
  const lesson = lessons.find((other) => other.id === id) ?? lessons.find((other) => other.name === name);
  const subject = { text: name, address: lesson && noteAddress(lesson.path) };
  return {
    action: decisionWord(decision),
    subject,
    by: by === "person" ? "you" : "the curator",
    at,
    reason,
    isUndone: undone,
  };
}

export function plain(...texts: (string | undefined)[]): Link[] {
  return texts.flatMap((text) => (text ? { text } : []));
}
