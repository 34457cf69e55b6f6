import { isAfter } from "../../vault-schema/time.ts";
import { type Departure, oldestFirst, type Run, type UseRecord } from "./use/record.ts";

export interface Drift {
  departures: Departure[];
  /** The runs that show it, oldest first. */
  runs: Run[];
}

/** Where a new step stood makes no difference to what it is. */
export function departureId(departure: Departure): string {
  if (departure.kind === "replace") return `replace ${departure.key} by ${departure.by}`;
  return departure.kind === "option"
    ? `option ${departure.option} of ${departure.key}`
    : `${departure.kind} ${departure.key}`;
}

/** What all the runs of the latest sessions did otherwise than the skill says. */
export function driftOf(
  { uses, byHand }: UseRecord,
  since: string | undefined,
  sessionsNeeded: number,
): Drift | undefined {
  const followed = uses.filter(({ verdict, departures }) => verdict === "worked" || departures.length > 0);
  const all = oldestFirst<Run>([...followed, ...byHand]).filter(({ at }) => isAfter(at, since));
  const sessions = [...new Set(all.map(({ session }) => session).reverse())].slice(0, sessionsNeeded);
  if (sessions.length < sessionsNeeded) return undefined;
  const runs = all.filter(({ session }) => sessions.includes(session));
  const departures = (runs.at(-1)?.departures ?? []).filter((departure) =>
    runs.every((run) => run.departures.some((other) => departureId(other) === departureId(departure))),
  );
  return departures.length > 0 ? { departures, runs } : undefined;
}
