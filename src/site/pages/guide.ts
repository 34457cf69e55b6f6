// The page of a draft or a skill, archived or not.
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { EVIDENCE_FILE } from "../../../vault-schema/layout.ts";
import { originOf } from "../../lifecycle/report-words.ts";
import { dateText } from "../../text/dates.ts";
import { readText } from "../../vault/files.ts";
import { readSkillRevisions, type SkillRevision } from "../../vault/skill-log.ts";
import { noteAddress, projectAddress } from "../addresses.ts";
import type { Command, GuidePage, Link, Page } from "../page.ts";
import type { GuideText } from "../prose/guide.ts";
import { type Routes, routeFrom } from "../route.ts";
import { guideLink, handleOf, plain, reportOn, skillBadges } from "../rows.ts";
import { commandFor, noteFile, type Snapshot } from "../snapshot.ts";
import { countByWeek } from "../weeks.ts";
import { references, targetsAmong } from "./references.ts";

type Frame = Omit<GuidePage, "effects" | "risks" | "sections" | "evidence" | "history" | "revision"> & {
  title: string;
};

interface Input extends GuideText {
  frame: Frame;
  revised: Skill | undefined;
  revisions: SkillRevision[];
}

/** A draft that revises a skill shares that skill's. */
function forgesOf({ report, contents }: Snapshot, guide: Draft | Skill): Link[] {
  const revised = contents.skills.find(({ name }) => guide.kind === "draft" && name === guide.revises);
  return report.forges
    .filter(({ id }) => id === (revised ?? guide).id)
    .map(({ scope, status, startedAt, path }) => ({
      text: `${scope === "probes" ? "probes " : ""}${status}, ${dateText(startedAt)}`,
      address: noteAddress(path),
    }));
}

function factsOf(snapshot: Snapshot, guide: Draft | Skill): GuidePage["facts"] {
  const report = reportOn(snapshot, guide);
  const changed = guide.kind === "draft" ? (guide.updatedAt ?? guide.generatedAt) : undefined;
  const projects = guide.projects.map((text) => ({ text, address: projectAddress(text) }));
  const missing = snapshot.missing.get(guide.path) ?? [];
  const live = snapshot.guides.filter(({ archived }) => !archived);
  return [
    { label: "Applies to", values: projects.length > 0 ? projects : plain("every project") },
    { label: "Origin", values: plain(report ? originOf(report) : guide.origin === "person" ? "typed" : guide.origin) },
    { label: "Updated", values: plain(changed && dateText(changed)) },
    { label: "Needs", values: plain(guide.requires.join(", ")) },
    { label: "Missing", values: plain(...missing.map((need) => need.replaceAll("`", ""))) },
    { label: "Comes with", values: plain(...guide.files) },
    { label: "Forge", values: forgesOf(snapshot, guide) },
    ...references(live, guide),
  ];
}

function noticeOf(snapshot: Snapshot, guide: Draft | Skill): GuidePage["notice"] {
  if (guide.archived) {
    const { cause, by, reason } = guide.archived;
    return { word: "archive", label: `Archived as ${cause} by ${by === "person" ? "you" : "the curator"}`, reason };
  }
  const review = reportOn(snapshot, guide)?.needsReview;
  if (review) return { word: "hold", label: "Needs your review", reason: review };
  const verdict = snapshot.verdicts.find(({ draft }) => draft === guide);
  if (!verdict) return undefined;
  const label = verdict.action === "hold" ? "Waits for you" : `The curator will ${verdict.action} it`;
  return { word: verdict.action, label, reason: verdict.reason };
}

function commandsOf(snapshot: Snapshot, guide: Draft | Skill): Command[] {
  const handle = handleOf(snapshot, guide);
  if (guide.archived) return [commandFor(snapshot, "Restore", "restore", handle)];
  const dismiss = commandFor(snapshot, "Dismiss", "dismiss", handle);
  if (guide.kind === "draft") return [commandFor(snapshot, "Promote", "promote", handle), dismiss];
  const tier = guide.tier === "hot" ? "cold" : "hot";
  return [commandFor(snapshot, `Make it ${tier}`, "tier", guide.name, tier), dismiss];
}

function frameOf(snapshot: Snapshot, guide: Draft | Skill): Frame {
  const { kind, name, title, description, confidence, category, archived } = guide;
  const report = reportOn(snapshot, guide);
  const times = report?.uses.map(({ at }) => at) ?? [];
  return {
    ...{ type: "guide", kind, name, title, description, confidence, isArchived: archived !== undefined },
    badges: [...(guide.kind === "skill" ? skillBadges(guide, report) : []), ...(category ? [category] : [])],
    notice: noticeOf(snapshot, guide),
    facts: factsOf(snapshot, guide),
    commands: commandsOf(snapshot, guide),
    file: noteFile(snapshot, guide.path),
    usage: report && { report, weeks: countByWeek(times, snapshot.entries[0]?.started ?? report.promotedAt) },
  };
}

function inputOf(snapshot: Snapshot, guide: Draft | Skill, revisions: SkillRevision[]): Input {
  const { vault, guides, paths, contents } = snapshot;
  const mentioned = [...guide.runs.map(({ path }) => path), ...(guide.text.match(/ledger\/[^)\s]+\.md/g) ?? [])];
  const entries = [...new Set(mentioned)].filter((path) => paths.has(path));
  return {
    guide,
    evidenceNote: guide.kind === "draft" ? guide.text : readText(vault.dir, guide.folder, EVIDENCE_FILE),
    targets: [...targetsAmong(guides, guide), ...entries.map((path): [string, string] => [path, noteAddress(path)])],
    frame: frameOf(snapshot, guide),
    revised: contents.skills.find(({ name }) => guide.kind === "draft" && name === guide.revises),
    revisions: revisions.filter(({ name }) => guide.kind === "skill" && name === guide.name),
  };
}

async function expand(snapshot: Snapshot, input: Input): Promise<Page> {
  const { guide, frame, revised, revisions } = input;
  const { bodyOf, expandGuide } = await import("../prose/guide.ts");
  const { diffLines } = await import("../prose/diff.ts");
  const { readSkillChanges } = await import("../skill-history.ts");
  return {
    ...frame,
    ...expandGuide(input),
    revision: revised && { skill: guideLink(revised), diff: diffLines(bodyOf(revised), bodyOf(guide)) },
    history: revisions.length > 0 ? readSkillChanges(snapshot, guide.name) : [],
  };
}

export function guideRoutes(snapshot: Snapshot): Routes {
  const revisions = readSkillRevisions(snapshot.vault);
  return snapshot.guides.map((guide) => [
    noteAddress(guide.path),
    routeFrom(
      () => inputOf(snapshot, guide, revisions),
      (input) => expand(snapshot, input),
    ),
  ]);
}
