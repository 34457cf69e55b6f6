import { groupBy } from "../../../vault-schema/tally.ts";
import { monthOf, weekStart } from "../../text/dates.ts";
import type { Week } from "./costs.ts";
import { entriesOf, type Recurrence } from "./failures.ts";
import type { SessionStart } from "./setbacks.ts";

const MOST_WEEKS = 52;

function mondayOf(time: string, later = 0): string {
  const monday = weekStart(new Date(time), later);
  return `${monthOf(monday.toISOString())}-${String(monday.getDate()).padStart(2, "0")}`;
}

/** `sessions` come oldest first. A failure is no repeat in the session that first met it. */
export function weeksOf(sessions: SessionStart[], recurrences: Recurrence[]): Week[] {
  const [first, last] = [sessions[0], sessions.at(-1)];
  if (!first || !last) return [];
  const later = recurrences.flatMap(({ setbacks }) =>
    setbacks.filter(({ session }) => session !== setbacks[0]?.session),
  );
  const [repeatsIn, begunIn] = [
    groupBy(later, ({ session }) => session),
    groupBy(sessions, ({ started }) => mondayOf(started)),
  ];
  return Array.from({ length: MOST_WEEKS }, (_, index) => mondayOf(last.started, index + 1 - MOST_WEEKS))
    .filter((start) => start >= mondayOf(first.started))
    .map((start) => {
      const own = begunIn.get(start) ?? [];
      const repeats = own.flatMap(({ session }) => repeatsIn.get(session) ?? []);
      const perSession = own.length > 0 ? repeats.length / own.length : null;
      return { start, sessions: own.length, repeats: repeats.length, perSession, entries: entriesOf(repeats) };
    });
}
