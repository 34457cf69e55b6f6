// Drafts, skills and decisions as lines of a list.
import { byConfidence, type Decision, type Guide, type Skill } from "../../vault-schema/contents.ts";
import { shellQuote } from "../agents/own-command.ts";
import type { Verdict } from "../curator/verdict.ts";
import type { SkillReport } from "../lifecycle/report.ts";
import { usesOf } from "../lifecycle/report-words.ts";
import { noteAddress } from "./addresses.ts";
import type { DecisionRow, DraftRow, GuideRow, Link, SkillRow } from "./page.ts";
import type { Snapshot } from "./snapshot.ts";

export function guideLink({ name, path }: Pick<Guide, "name" | "path">): Link {
  return { text: name, address: noteAddress(path) };
}

export function guideRow({ title, path, name, description, projects }: Guide): GuideRow {
  return { text: title, address: noteAddress(path), name, description, projects };
}

/** Its name, or its path where a name would be ambiguous. */
export function handleOf({ guides }: Snapshot, guide: Guide): string {
  return guides.some((other) => other.name === guide.name && other.path !== guide.path) ? guide.path : guide.name;
}

/** The most confident first. */
export function draftRows(snapshot: Snapshot, verdicts: Verdict[]): DraftRow[] {
  return verdicts
    .toSorted((a, b) => byConfidence(a.draft, b.draft))
    .map(({ draft, action, reason }) => ({
      ...guideRow(draft),
      ...{ action, reason, confidence: draft.confidence, occurrences: draft.occurrences },
      category: draft.category ?? "uncategorised",
      isRisky: snapshot.risky.has(draft.path),
      word: shellQuote(handleOf(snapshot, draft)),
    }));
}

export function reportOn({ report }: Snapshot, { path }: Guide): SkillReport | undefined {
  return report.skills.find((skill) => skill.path === path);
}

export function skillBadges({ trust, tier }: Skill, report: SkillReport | undefined): string[] {
  const marks = { pinned: report?.pinned, idle: report?.idle, "needs review": report?.needsReview };
  return [trust, tier, ...Object.entries(marks).flatMap(([mark, holds]) => (holds ? mark : []))];
}

export function skillRow(snapshot: Snapshot, skill: Skill): SkillRow {
  const report = reportOn(snapshot, skill);
  return { ...guideRow(skill), badges: skillBadges(skill, report), uses: report && usesOf(report) };
}

export function decisionRow({ guides }: Snapshot, { action, name, id, by, at, reason }: Decision): DecisionRow {
  const guide = guides.find((other) => other.id === id) ?? guides.find((other) => other.name === name);
  const subject = { text: name, address: guide && noteAddress(guide.path) };
  return { action, subject, by: by === "person" ? "you" : "the curator", at, reason };
}

export function plain(...texts: (string | undefined)[]): Link[] {
  return texts.flatMap((text) => (text ? { text } : []));
}
