import { sum } from "../../../vault-schema/tally.ts";
import { DRAFTS, LEDGER, PROJECTS, REPORT, SKILLS } from "../addresses.ts";
import type { HomePage, Page } from "../page.ts";
import { decisionRow, draftRows, lessonLink, unreadableRows } from "../rows.ts";
import { commandFor, type Snapshot } from "../snapshot.ts";
import { countByWeek } from "../weeks.ts";
import { costsView } from "./costs.ts";

const LATEST_DECISIONS = 6;

function funnelOf({ projects, entries, contents, report }: Snapshot): HomePage["funnel"] {
  return [
    { label: "sessions", value: new Set(projects.flatMap(({ sessions }) => sessions)).size, address: PROJECTS },
    { label: "entries", value: entries.length, address: LEDGER },
    { label: "drafts", value: contents.drafts.length, address: DRAFTS },
    { label: "skills", value: contents.skills.length, address: SKILLS },
    { label: "uses", value: sum(report.skills.map(({ uses }) => uses.length)), address: REPORT },
  ];
}

export function homePage(snapshot: Snapshot): Page {
  const { vault, paths, verdicts, decisions, entries, report } = snapshot;
  const start = [
    commandFor(snapshot, "Read your agents' history, and draft what recurs", "scan"),
    commandFor(snapshot, "Let the curator promote the best drafts", "curate"),
    commandFor(snapshot, "Or try it on a made-up history first", "demo"),
  ];
  const toReview = report.skills.flatMap((skill) =>
    skill.needsReview ? { ...lessonLink(skill), word: "needs review", reason: skill.needsReview } : [],
  );
  const acted = verdicts.filter(({ action }) => action !== "keep");
  const rows = draftRows(snapshot, acted);
  const times = entries.map(({ started }) => started);
  return {
    type: "home",
    title: "Overview",
    start: paths.size === 0 ? start : undefined,
    costs: costsView(snapshot),
    isPaused: vault.settings.curator.paused,
    waiting: rows.filter(({ action }) => action === "hold"),
    next: rows.filter(({ action }) => action !== "hold"),
    flagged: [...toReview, ...unreadableRows(snapshot)],
    lately: decisions.slice(0, LATEST_DECISIONS).map((decision) => decisionRow(snapshot, decision)),
    weeks: times[0] ? countByWeek(times, times[0]) : [],
    funnel: funnelOf(snapshot),
  };
}
