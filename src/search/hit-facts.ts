import { dayText } from "./filters.ts";
import type { Facts } from "./note.ts";

/** What stands under a result's title: its kind, its projects and its day. */
export function factsOf({ kind, archived, projects, at }: Facts): string[] {
  return [archived ? `archived ${kind}` : kind, projects.join(", ") || "every project", ...(at ? [dayText(at)] : [])];
}
