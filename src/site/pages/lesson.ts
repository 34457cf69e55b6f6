// The page of a draft or a skill, archived or not.

import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { entriesOfRun } from "../../../vault-schema/finding.ts";
import { EVIDENCE_FILE } from "../../../vault-schema/layout.ts";
import { mayHaveShifted } from "../../curator/divergence.ts";
import type { Verdict } from "../../curator/verdict.ts";
import { originOf } from "../../lifecycle/report-words.ts";
import { dateText } from "../../text/dates.ts";
import { bareReason, stateWord } from "../../text/verdict-words.ts";
import { capitalize } from "../../text/wording.ts";
import { readText } from "../../vault/files.ts";
import { readBlobs } from "../../vault/git.ts";
import { readSkillRevisions, type SkillRevision } from "../../vault/skill-log.ts";
import { noteAddress, projectAddress } from "../addresses.ts";
import type { Command, LessonPage, Link, Page } from "../page.ts";
import type { LessonText } from "../prose/lesson.ts";
import { type Routes, routeFrom } from "../route.ts";
import { handleOf, lessonLink, plain, reportOn, skillBadges } from "../rows.ts";
import { commandFor, noteFile, type Snapshot } from "../snapshot.ts";
import { countByWeek } from "../weeks.ts";
import { handbookFrame, type WrittenLine, writtenLines } from "./handbook.ts";
import { references, targetsAmong } from "./references.ts";

type Frame = Omit<LessonPage, "effects" | "risks" | "sections" | "evidence" | "history" | "revision"> & {
  title: string;
};

interface Input extends LessonText {
  frame: Frame;
  lines: WrittenLine[];
  revised: Skill | undefined;
  revisions: SkillRevision[];
  /** The decisions on it that were undone, for which its history offers nothing. */
  undone: string[];
}

/** A draft that revises a skill shares that skill's. */
function forgesOf({ report, contents }: Snapshot, lesson: Draft | Skill): Link[] {
  const revised = contents.skills.find(({ name }) => lesson.kind === "draft" && name === lesson.revises);
  return report.forges
    .filter(({ id }) => id === (revised ?? lesson).id)
    .map(({ scope, status, startedAt, path }) => ({
      text: `${scope === "probes" ? "probes " : ""}${status}, ${dateText(startedAt)}`,
      address: noteAddress(path),
    }));
}

function factsOf(snapshot: Snapshot, lesson: Draft | Skill): LessonPage["facts"] {
  const report = reportOn(snapshot, lesson);
  const seen = snapshot.lastSeen.get(lesson.path);
  const changed = lesson.kind === "draft" && !seen ? (lesson.updatedAt ?? lesson.generatedAt) : undefined;
  const projects = lesson.projects.map((text) => ({ text, address: projectAddress(text) }));
  const missing = snapshot.missingFor(lesson);
  const live = snapshot.lessons.filter(({ archived }) => !archived);
  return [
    { label: "Applies to", values: projects.length > 0 ? projects : plain("every project") },
    {
      label: "Origin",
      values: plain(report ? originOf(report) : lesson.origin === "person" ? "typed" : lesson.origin),
    },
    { label: "Last seen", values: plain(seen && dateText(seen)) },
    { label: "Updated", values: plain(changed && dateText(changed)) },
    { label: "Needs", values: plain(lesson.requires.join(", ")) },
    { label: "Missing", values: plain(...missing.map((need) => need.replaceAll("`", ""))) },
    { label: "Comes with", values: plain(...lesson.files) },
    { label: "Forge", values: forgesOf(snapshot, lesson) },
    ...references(live, lesson),
  ];
}

function labelOf(verdict: Verdict, isPaused: boolean): string {
  const { action } = verdict;
  if (action === "hold" || action === "keep") return capitalize(stateWord(verdict));
  return isPaused ? `The curator is paused, and would otherwise ${action} it` : `The curator will ${action} it`;
}

function noticeOf(snapshot: Snapshot, lesson: Draft | Skill): LessonPage["notice"] {
  if (lesson.archived) {
    const { cause, by, reason } = lesson.archived;
    return { word: "archive", label: `Archived as ${cause} by ${by === "person" ? "you" : "the curator"}`, reason };
  }
  const review = reportOn(snapshot, lesson)?.needsReview;
  if (review) return { word: "hold", label: "Needs your review", reason: review };
  const verdict = snapshot.verdicts.find(({ draft }) => draft === lesson);
  if (!verdict) return undefined;
  return {
    word: verdict.action,
    label: labelOf(verdict, snapshot.vault.settings.curator.paused),
    reason: bareReason(verdict.reason),
  };
}

function commandsOf(snapshot: Snapshot, lesson: Draft | Skill): Command[] {
  const handle = handleOf(snapshot, lesson);
  if (lesson.archived) return [commandFor(snapshot, "Restore", "restore", handle)];
  const dismiss = commandFor(snapshot, "Dismiss", "dismiss", handle);
  if (lesson.kind === "draft") return [commandFor(snapshot, "Promote", "promote", handle), dismiss];
  const tier = lesson.tier === "hot" ? "cold" : "hot";
  return [commandFor(snapshot, `Make it ${tier}`, "tier", lesson.name, tier), dismiss];
}

function frameOf(snapshot: Snapshot, lesson: Draft | Skill): Frame {
  const { kind, name, title, description, confidence, category, archived } = lesson;
  const report = reportOn(snapshot, lesson);
  const times = report?.uses.map(({ at }) => at) ?? [];
  return {
    ...{ type: "lesson", kind, name, title, description, confidence, isArchived: archived !== undefined },
    badges: [...(lesson.kind === "skill" ? skillBadges(lesson, report) : []), ...(category ? [category] : [])],
    notice: noticeOf(snapshot, lesson),
    facts: factsOf(snapshot, lesson),
    commands: commandsOf(snapshot, lesson),
    file: noteFile(snapshot, lesson.path),
    usage: report && { report, weeks: countByWeek(times, snapshot.entries[0]?.started ?? report.promotedAt) },
  };
}

function inputOf(snapshot: Snapshot, lesson: Draft | Skill, allRevisions: SkillRevision[]): Input {
  const { vault, lessons, paths, contents, entryAt, decisions } = snapshot;
  const mentioned = [...lesson.runs.flatMap(entriesOfRun), ...(lesson.text.match(/ledger\/[^)\s]+\.md/g) ?? [])];
  const entries = [...new Set(mentioned)].filter((path) => paths.has(path));
  const revisions = allRevisions.filter(({ name }) => lesson.kind === "skill" && name === lesson.name);
  const text = lesson.kind === "draft" ? lesson.text : readText(vault.dir, lesson.folder, EVIDENCE_FILE);
  return {
    lesson,
    evidence:
      text === undefined ? undefined : { text, started: lesson.runs.map(({ path }) => entryAt.get(path)?.started) },
    targets: [...targetsAmong(lessons, lesson), ...entries.map((path): [string, string] => [path, noteAddress(path)])],
    frame: { ...frameOf(snapshot, lesson), ...handbookFrame(snapshot, lesson) },
    lines: writtenLines(snapshot, lesson),
    revised: contents.skills.find(({ name }) => lesson.kind === "draft" && name === lesson.revises),
    revisions,
    undone: decisions.flatMap(({ id, undone, commit }) => (undone && id === lesson.id ? commit : [])),
  };
}

/** Its text as it was mined or promoted, if that is at hand. */
function originalOf({ vault }: Snapshot, { lesson, revisions }: Input): string | undefined {
  if (lesson.kind === "draft") return mayHaveShifted(lesson) ? undefined : lesson.text;
  const promoted = revisions.findLast(({ kind }) => kind === "promote");
  return promoted && readBlobs(vault.dir, [promoted.blob])[0]?.toString();
}

async function expand(snapshot: Snapshot, input: Input): Promise<Page> {
  const { lesson, frame, revised, revisions } = input;
  const { bodyOf, expandLesson, expandLine } = await import("../prose/lesson.ts");
  const { diffLines } = await import("../prose/diff.ts");
  const { readSkillChanges } = await import("../skill-history.ts");
  return {
    ...frame,
    ...expandLesson(input, originalOf(snapshot, input)),
    lines: input.lines.map(({ text, ...line }) => ({ ...line, prose: expandLine(text, input) })),
    revision: revised && { skill: lessonLink(revised), diff: diffLines(bodyOf(revised), bodyOf(lesson)) },
    history: lesson.kind === "skill" && revisions.length > 0 ? readSkillChanges(snapshot, lesson) : [],
  };
}

export function lessonRoutes(snapshot: Snapshot): Routes {
  const revisions = readSkillRevisions(snapshot.vault);
  return snapshot.lessons.map((lesson) => [
    noteAddress(lesson.path),
    routeFrom(
      () => inputOf(snapshot, lesson, revisions),
      (input) => expand(snapshot, input),
    ),
  ]);
}
