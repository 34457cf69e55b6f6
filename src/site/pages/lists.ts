import { outOfUse } from "../../handbook/read.ts";
import { originOf, stateOf, usesOf } from "../../lifecycle/report-words.ts";
import { ARCHIVE, DRAFTS, LOG, REPORT, SKILLS } from "../addresses.ts";
import type { Page } from "../page.ts";
import { inPages, type Routes, routeOf } from "../route.ts";
import { decisionRow, draftRows, lessonLink, lessonRow, skillRow, unreadableRows } from "../rows.ts";
import { commandFor, type Snapshot } from "../snapshot.ts";
import { forgeRow } from "./forge.ts";

const LOG_PAGE_SIZE = 100;

function draftsPage(snapshot: Snapshot): Page {
  const commands = [
    commandFor(snapshot, "Promote", "promote", "NAMES"),
    commandFor(snapshot, "Dismiss", "dismiss", "NAMES"),
  ];
  return {
    ...{ type: "drafts", title: "Drafts", commands, isPaused: snapshot.vault.settings.curator.paused },
    drafts: draftRows(snapshot, snapshot.verdicts),
    unreadable: unreadableRows(snapshot, "drafts/"),
  };
}

function skillsPage(snapshot: Snapshot): Page {
  return {
    type: "skills",
    title: "Skills",
    skills: snapshot.contents.skills.map((skill) => skillRow(snapshot, skill)),
    unreadable: unreadableRows(snapshot, "skills/"),
  };
}

function archivePage(snapshot: Snapshot): Page {
  const lessons = outOfUse(snapshot.contents).map((lesson) => {
    const { cause = "", reason = "", at } = lesson.archived ?? {};
    return { ...lessonRow(lesson), kind: lesson.kind, cause, why: reason, at };
  });
  lessons.sort((a, b) => Date.parse(b.at ?? "1970") - Date.parse(a.at ?? "1970"));
  return { type: "archive", title: "Archive", lessons, unreadable: unreadableRows(snapshot, "archive/") };
}

function reportPage({ report: { skills, forges, costs: _, ...report } }: Snapshot): Page {
  const rows = skills.map((skill) => ({
    ...lessonLink(skill),
    ...{ state: stateOf(skill), origin: originOf(skill), trigger: skill.trigger, uses: usesOf(skill) },
  }));
  // To the day, or the page would change every second.
  const digest = { ...report.digest, since: report.digest.since.slice(0, 10) };
  return { type: "report", title: "Report", report: { ...report, digest }, skills: rows, forges: forges.map(forgeRow) };
}

function logRoutes(snapshot: Snapshot): Routes {
  const sheets = inPages(snapshot.decisions, LOG_PAGE_SIZE);
  const addresses = sheets.map((_, index) => (index === 0 ? LOG : `log/${index + 1}.html`));
  return addresses.map((address, index) => [
    address,
    routeOf(() => ({
      ...{ type: "log", title: "Curator's log", newer: addresses[index - 1], older: addresses[index + 1] },
      decisions: (sheets[index] ?? []).map((decision) => decisionRow(snapshot, decision)),
    })),
  ]);
}

export function listRoutes(snapshot: Snapshot): Routes {
  return [
    [DRAFTS, routeOf(() => draftsPage(snapshot))],
    [SKILLS, routeOf(() => skillsPage(snapshot))],
    [ARCHIVE, routeOf(() => archivePage(snapshot))],
    [REPORT, routeOf(() => reportPage(snapshot))],
    ...logRoutes(snapshot),
  ];
}
