// What one month of a project says, whatever skills there are.
import type { LedgerEntry } from "../../../vault-schema/episode.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { loadsIn } from "./loads.ts";

export interface Month {
  /** The UTC days on which the project was worked on, in order. */
  days: string[];
  sessions: string[];
  /** The names of the skills and slash commands that were loaded. */
  loaded: string[];
  /** MCP servers that were called under a front end, which may bring its own, with no trace in any settings. */
  lentServers: string[];
}

export function summarizeMonth(entries: LedgerEntry[]): Month {
  const lent = entries
    .flatMap(({ headless, turns }) => (headless ? turns.flatMap(({ steps }) => steps) : []))
    .filter(({ kind, outcome }) => kind === "mcp" && outcome === "ok");
  return {
    days: unique(entries.map(({ started }) => started.slice(0, 10))).sort(),
    sessions: unique(entries.map(({ session }) => session)),
    loaded: unique(entries.flatMap(loadsIn).map(({ name }) => name)),
    lentServers: unique(lent.map(({ text }) => text.split("/")[0] ?? "")),
  };
}
