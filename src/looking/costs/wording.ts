// The costs in words, for the terminal and the site.
import { dateText } from "../../text/dates.ts";
import { counted, grouped } from "../../text/wording.ts";
import type { Costs, Failure, Toll } from "./costs.ts";

export const COST_METHOD =
  "Calls and minutes are those wasted between a failure and its cure. With no cure, only the failed call counts.";
export const WHEN_COSTS_SHOW =
  "A failure shows here once two sessions have met it, and a request or a routine after three.";

export function failureText({ command, error }: Failure): string {
  return command && !error.split(/:? /).includes(command) ? `${command}: ${error}` : error;
}

/** Sessions, calls and minutes. */
export function figuresOf({ sessions, calls, seconds }: Toll): string[] {
  const minutes = seconds >= 60 ? grouped(Math.floor(seconds / 60)) : seconds > 0 ? "<1" : "-";
  return [grouped(sessions), grouped(calls), minutes];
}

export function scopeOf({ sessions, projects, from, to }: Costs): string {
  const days = [...new Set([from, to].map((time) => dateText(time ?? "")))].join(" to ");
  return `${counted(sessions, "session")} in ${projects.length === 1 ? projects[0] : counted(projects.length, "project")}, ${days}`;
}
