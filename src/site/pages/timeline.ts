// The ledger by day, for all projects and for each. Pages are cut within months, so new entries change few of them.
import { groupBy } from "../../../vault-schema/tally.ts";
import { dayText, monthOf, monthText } from "../../text/dates.ts";
import { LEDGER, projectFolder } from "../addresses.ts";
import type { EntryRow, Link, Page, TimelinePage } from "../page.ts";
import { inPages, type Routes, routeOf } from "../route.ts";
import type { Snapshot } from "../snapshot.ts";
import { timeZone } from "../wall-clock.ts";

const PAGE_SIZE = 100;

export function timelineAddress(project: string): string {
  return `${projectFolder(project)}/ledger.html`;
}

interface Sheet {
  month: string;
  rows: EntryRow[];
  address: string;
}

function dayAnchor(time: string | number): string {
  return `day-${new Date(time).getDate()}`;
}

/** Each day leads to the sheet on which its entries begin. */
function calendarOf(month: string, sheets: Sheet[]): TimelinePage["calendar"] {
  const begins = sheets.flatMap(({ rows, address }) =>
    rows.map(({ started }) => [dayAnchor(started), address] as const),
  );
  const addresses = new Map(begins.reverse());
  const first = new Date(`${month}-01T12:00`);
  const days = Array.from({ length: 31 }, (_, index) => new Date(first).setDate(index + 1))
    .filter((time) => new Date(time).getMonth() === first.getMonth())
    .map((time, index) => ({
      text: String(index + 1),
      label: dayText(time),
      address: addresses.get(dayAnchor(time)),
      anchor: dayAnchor(time),
    }));
  return [...Array((first.getDay() + 6) % 7).fill({ text: "", label: "" }), ...days];
}

function routesOf(entries: EntryRow[], project: string | undefined, projects: Link[]): Routes {
  const [front, folder] =
    project === undefined ? [LEDGER, "timeline"] : [timelineAddress(project), projectFolder(project)];
  const byMonth = [...groupBy(entries, ({ started }) => monthOf(started))].map(([month, own], place) =>
    inPages(own, PAGE_SIZE).map((rows, index): Sheet => {
      const address = place + index === 0 ? front : `${folder}/${month}${index > 0 ? `-${index + 1}` : ""}.html`;
      return { month, rows, address };
    }),
  );
  const sheets = byMonth.flat();
  const months = byMonth.flatMap(([first]) => (first ? { text: monthText(first.month), address: first.address } : []));
  function page(place: number): Page {
    const { month, rows = [] } = sheets[place] ?? {};
    const days = [...groupBy(rows, ({ started }) => dayText(started))].map(([day, entries]) => ({
      day,
      anchor: dayAnchor(entries[0]?.started ?? 0),
      entries,
    }));
    return {
      ...{ type: "timeline", title: project ? `Ledger of ${project}` : "Ledger", project, projects, months, days },
      ...{ month: month && monthText(month), newer: sheets[place - 1]?.address, older: sheets[place + 1]?.address },
      calendar: month
        ? calendarOf(
            month,
            sheets.filter((sheet) => sheet.month === month),
          )
        : [],
      timeZone: timeZone(),
    };
  }
  return [front, ...sheets.slice(1).map(({ address }) => address)].map((address, place) => [
    address,
    routeOf(() => page(place)),
  ]);
}

export function timelineRoutes({ entries }: Snapshot): Routes {
  const byProject = [...groupBy(entries, ({ project }) => project)].sort(([a], [b]) => (a < b ? -1 : 1));
  const projects = byProject.map(([text]) => ({ text, address: timelineAddress(text) }));
  return [[undefined, entries] as const, ...byProject].flatMap(([project, rows]) => routesOf(rows, project, projects));
}
