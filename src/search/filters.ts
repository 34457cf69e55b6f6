import { clockText, dayText } from "../text/dates.ts";
import type { Facts, Kind } from "./note.ts";

export interface Filters {
  project?: string;
  kind?: Kind;
  /** Whether archived drafts and skills are searched as well, or alone. */
  archived?: "also" | "only";
  /** In milliseconds; `until` is the first moment that is left out. */
  since?: number;
  until?: number;
}

export function passes(note: Facts, { project, kind, archived, since, until }: Filters): boolean {
  if (note.archived ? archived === undefined : archived === "only") return false;
  if (kind !== undefined && note.kind !== kind) return false;
  if (project !== undefined && note.projects.length > 0 && !note.projects.includes(project)) return false;
  if (since !== undefined && !(Date.parse(note.ended ?? note.at) >= since)) return false;
  return until === undefined || Date.parse(note.at) < until;
}

/** With the hour, unless a day begins or ends there. */
function moment(milliseconds: number): string {
  const clock = clockText(milliseconds);
  return clock === "00:00" || clock === "23:59" ? dayText(milliseconds) : `${dayText(milliseconds)} ${clock}`;
}

function describeTime({ since, until }: Filters): string | undefined {
  if (until === undefined) return since === undefined ? undefined : `since ${moment(since)}`;
  if (since === undefined) return `before ${moment(until)}`;
  const [first, last] = [moment(since), moment(until - 1)];
  return first === last ? `on ${first}` : `from ${first} to ${last}`;
}

const KIND_WORDS: Record<Kind, string> = { ledger: "in the ledger", draft: "in drafts", skill: "in skills" };
const ARCHIVE_WORDS = { also: "archive included", only: "in the archive" };

/** The filters in words, so that a person sees how their query was understood. Empty when there are none. */
export function describeFilters(filters: Filters): string {
  const { project, kind, archived } = filters;
  return [
    kind && KIND_WORDS[kind],
    project && `in ${project}`,
    describeTime(filters),
    archived && ARCHIVE_WORDS[archived],
  ]
    .filter(Boolean)
    .join(", ");
}
