// The ledger by day, for all projects and for each. Pages are cut within months, so new entries change few of them.
import { groupBy } from "../../../vault-schema/tally.ts";
import { dayText, monthOf, monthText } from "../../text/dates.ts";
import { LEDGER, projectFolder } from "../addresses.ts";
import type { EntryRow, Link, Page } from "../page.ts";
import { inPages, type Routes, routeOf } from "../route.ts";
import type { Snapshot } from "../snapshot.ts";

const PAGE_SIZE = 100;

export function timelineAddress(project: string): string {
  return `${projectFolder(project)}/ledger.html`;
}

function routesOf(entries: EntryRow[], project: string | undefined, projects: Link[]): Routes {
  const [front, folder] =
    project === undefined ? [LEDGER, "timeline"] : [timelineAddress(project), projectFolder(project)];
  const sheets = [...groupBy(entries, ({ started }) => monthOf(started))].flatMap(([month, rows]) =>
    inPages(rows, PAGE_SIZE).map((rows, index) => ({ month, rows, index })),
  );
  const addresses = sheets.map(({ month, index }, place) =>
    place === 0 ? front : `${folder}/${month}${index > 0 ? `-${index + 1}` : ""}.html`,
  );
  const months = sheets.flatMap(({ month, index }, place) =>
    index === 0 ? { text: monthText(month), address: addresses[place] } : [],
  );
  function page(place: number): Page {
    const { month, rows = [] } = sheets[place] ?? {};
    const days = [...groupBy(rows, ({ started }) => dayText(started))].map(([day, entries]) => ({ day, entries }));
    return {
      ...{ type: "timeline", title: project ? `Ledger of ${project}` : "Ledger", project, projects, months, days },
      ...{ month: month && monthText(month), newer: addresses[place - 1], older: addresses[place + 1] },
    };
  }
  return [front, ...addresses.slice(1)].map((address, place) => [address, routeOf(() => page(place))]);
}

export function timelineRoutes({ entries }: Snapshot): Routes {
  const byProject = [...groupBy(entries, ({ project }) => project)].sort(([a], [b]) => (a < b ? -1 : 1));
  const projects = byProject.map(([text]) => ({ text, address: timelineAddress(text) }));
  return [[undefined, entries] as const, ...byProject].flatMap(([project, rows]) => routesOf(rows, project, projects));
}
