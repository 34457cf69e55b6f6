import { dayText } from "../text/dates.ts";
import { counted } from "../text/wording.ts";
import type { Facts } from "./note.ts";
import type { Results } from "./search.ts";

/** What stands under a result's title: its kind, its projects and its day. */
export function factsOf({ kind, archived, projects, at }: Facts): string[] {
  return [archived ? `archived ${kind}` : kind, projects.join(", ") || "every project", ...(at ? [dayText(at)] : [])];
}

/** How many there are, and how the query was understood. */
export function summaryOf({ hits, total, isPartial, understood }: Results): string {
  const where = understood && ` ${understood}`;
  if (total === 0) return `Nothing found${where}.`;
  const shown = hits.length < total ? `The best ${hits.length} of ` : "";
  return `${shown}${counted(total, "result")}${where}.${isPartial ? " None has all the words." : ""}`;
}
