import { appliesTo } from "../../../vault-schema/contents.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { PROJECTS, projectAddress } from "../addresses.ts";
import type { EntryRow, Page, ProjectRow } from "../page.ts";
import { type Routes, routeOf } from "../route.ts";
import { draftRows, skillRow } from "../rows.ts";
import type { Snapshot } from "../snapshot.ts";
import { countByWeek, MOST_WEEKS } from "../weeks.ts";
import { timelineAddress } from "./timeline.ts";

const LATEST_ENTRIES = 8;

function projectRow({ entries, projects, contents }: Snapshot, name: string, own: EntryRow[]): ProjectRow {
  const times = own.map(({ started }) => started);
  return {
    text: name,
    address: projectAddress(name),
    episodes: times.length,
    sessions: projects.find((project) => project.name === name)?.sessions.length ?? 0,
    drafts: contents.drafts.filter((draft) => appliesTo(draft, name)).length,
    skills: contents.skills.filter((skill) => appliesTo(skill, name)).length,
    lastActive: times[0],
    // The same weeks for every project, so that they can be compared.
    weeks: entries[0] ? countByWeek(times, entries[0].started, MOST_WEEKS) : [],
  };
}

function projectPage(snapshot: Snapshot, name: string, own: EntryRow[]): Page {
  const { verdicts, contents } = snapshot;
  const latest = own.slice(0, LATEST_ENTRIES);
  return {
    type: "project",
    title: name,
    project: projectRow(snapshot, name, own),
    timeline: latest.length > 0 ? timelineAddress(name) : undefined,
    drafts: draftRows(
      snapshot,
      verdicts.filter(({ draft }) => appliesTo(draft, name)),
    ),
    skills: contents.skills.filter((skill) => appliesTo(skill, name)).map((skill) => skillRow(snapshot, skill)),
    latest,
  };
}

/** Those of the ledger, and those that only a draft or skill names. */
export function projectNames({ projects, lessons }: Snapshot): string[] {
  return [...new Set([...projects.map(({ name }) => name), ...lessons.flatMap((lesson) => lesson.projects)])].sort();
}

export function projectRoutes(snapshot: Snapshot): Routes {
  const names = projectNames(snapshot);
  const byProject = groupBy(snapshot.entries, ({ project }) => project);
  const entriesOf = (name: string): EntryRow[] => byProject.get(name) ?? [];
  function list(): Page {
    const projects = names.map((name) => projectRow(snapshot, name, entriesOf(name)));
    projects.sort((a, b) => Date.parse(b.lastActive ?? "1970") - Date.parse(a.lastActive ?? "1970"));
    return { type: "projects", title: "Projects", projects };
  }
  const pages: Routes = names.map((name) => [
    projectAddress(name),
    routeOf(() => projectPage(snapshot, name, entriesOf(name))),
  ]);
  return [[PROJECTS, routeOf(list)], ...pages];
}
