// What keeps costing the person, for the Overview, and a page of the entries behind each of its figures.
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import type { Costs, Failure, Habit, Toll, Week } from "../../looking/costs/costs.ts";
import { failureText, figuresOf, scopeOf } from "../../looking/costs/wording.ts";
import { dateText, weekStart } from "../../text/dates.ts";
import { counted } from "../../text/wording.ts";
import { noteAddress } from "../addresses.ts";
import type { CostRow, CostsView, CostWeek } from "../page.ts";
import { type Routes, routeOf } from "../route.ts";
import { lessonLink } from "../rows.ts";
import { commandFor, type Snapshot } from "../snapshot.ts";

/** The entries behind some figures. */
interface Sources {
  address: string;
  title: string;
  summary: string;
  entries: string[];
}

function tollText({ times, sessions, calls, seconds }: Toll): string {
  const minutes = seconds >= 60 ? ` and ${counted(Math.floor(seconds / 60), "minute")}` : "";
  return `${counted(times, "failure")} in ${counted(sessions, "session")}, which cost at least ${counted(calls, "call")}${minutes}.`;
}

function sourcesOfTotal({ total }: Costs): Sources {
  const title = "Failures that keep coming back";
  return { address: "costs/failures.html", title, summary: tollText(total), entries: total.entries };
}

function sourcesOfRow(row: Failure | Habit): Sources {
  const isFailure = "error" in row;
  const title = isFailure ? failureText(row) : row.text;
  // Two rows may read alike, but then they began in different entries.
  const address = `costs/${shortHash(`${title} ${row.entries.at(-1)}`)}.html`;
  const summary = isFailure ? tollText(row) : `Seen in ${counted(row.sessions, "session")}.`;
  return { address, title, summary, entries: row.entries };
}

function mondayOf({ start }: Week): Date {
  return new Date(`${start}T00:00`);
}

function sourcesOfWeek(week: Week): Sources {
  const { start, repeats, sessions, entries } = week;
  const summary = `${counted(repeats, "repeated failure")} in ${counted(sessions, "session")}.`;
  return {
    address: `costs/week-${start}.html`,
    title: `Week of ${dateText(mondayOf(week).getTime())}`,
    summary,
    entries,
  };
}

function rowOf(snapshot: Snapshot, row: Failure | Habit): CostRow {
  const { title, address } = sourcesOfRow(row);
  const { state, words, note, command } = row.answer;
  return {
    ...{ text: title, address, state },
    projects: "error" in row ? [row.project] : row.projects,
    figures: "error" in row ? figuresOf(row) : [String(row.sessions)],
    answer: { text: words, address: note && noteAddress(note.path) },
    // Without a note, the command only shows an entry, which the row links to.
    command: note && command && commandFor(snapshot, words, ...command),
  };
}

function weekOf(week: Week): CostWeek {
  const { address, title, summary, entries } = sourcesOfWeek(week);
  const { perSession } = week;
  return {
    text: `${title}: ${summary}`,
    address: entries.length > 0 ? address : undefined,
    day: dateText(mondayOf(week).getTime()),
    perSession,
  };
}

function marksOf({ weeks, wentLive }: Costs): CostsView["marks"] {
  const mondays = weeks.map((week) => mondayOf(week).getTime());
  const byWeek = groupBy(wentLive, ({ at }) => weekStart(new Date(at)).getTime());
  return [...byWeek]
    .filter(([monday]) => monday >= (mondays[0] ?? Number.POSITIVE_INFINITY))
    .map(([monday, live]) => ({
      day: dateText(monday),
      week: mondays.includes(monday) ? mondays.indexOf(monday) : undefined,
      notes: live.map((one) => ({ ...lessonLink(one), kind: one.kind })),
    }));
}

/** Nothing for an empty ledger. */
export function costsView(snapshot: Snapshot): CostsView | undefined {
  const { costs } = snapshot.report;
  if (costs.sessions === 0) return undefined;
  const rows = (all: (Failure | Habit)[]): CostRow[] => all.map((row) => rowOf(snapshot, row));
  return {
    scope: scopeOf(costs),
    total: { address: sourcesOfTotal(costs).address, figures: figuresOf(costs.total) },
    ...{ failures: rows(costs.failures), sayings: rows(costs.sayings), routines: rows(costs.routines) },
    weeks: costs.weeks.map(weekOf),
    marks: marksOf(costs),
  };
}

export function costRoutes({ report: { costs }, entryAt }: Snapshot): Routes {
  const rows = [...costs.failures, ...costs.sayings, ...costs.routines];
  return [sourcesOfTotal(costs), ...rows.map(sourcesOfRow), ...costs.weeks.map(sourcesOfWeek)]
    .filter(({ entries }) => entries.length > 0)
    .map(({ address, title, summary, entries }) => [
      address,
      routeOf(() => ({
        type: "cost-sources",
        title,
        summary,
        entries: entries.flatMap((path) => entryAt.get(path) ?? []),
      })),
    ]);
}
