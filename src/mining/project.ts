import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { Category } from "../../vault-schema/finding.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { compareText, groupBy, unique } from "../../vault-schema/tally.ts";
import { countDays, type Pattern, type Sighting } from "./pattern.ts";
import { sessionNamer } from "./sessions.ts";
import { type Action, linesOfWork } from "./timeline.ts";

/** One project's ledger, as every detector reads it. */
export interface Project {
  name: string;
  /** Oldest first. */
  entries: LedgerEntry[];
  lines: Action[][];
  /** Those of all lines. */
  actions: Action[];
  /** The runs of each step. */
  steps: Action[][];
  sessionOf: (entry: LedgerEntry) => string;
  /** When each session began, oldest first. */
  sessionStarts: string[];
}

export function readProject(unordered: LedgerEntry[]): Project {
  const entries = unordered.toSorted((a, b) => compareText(a.started, b.started) || compareText(a.id, b.id));
  const sessionOf = sessionNamer(entries);
  const sessionStarts = [...groupBy(entries, sessionOf).values()].map(([first]) => first?.started ?? "");
  const lines = linesOfWork(entries, sessionOf);
  const actions = lines.flat();
  const steps = unique(actions.map(({ peers }) => peers));
  return { name: entries[0]?.project ?? "", entries, lines, actions, steps, sessionOf, sessionStarts };
}

/**
 * 1 for a pattern that still turns up at its usual rate, falling as the project's sessions go by without it. The
 * project's own history is the clock, so an old ledger gives the drafts that it always gave.
 */
export function recencyOf({ sessionStarts }: Project, sightings: Sighting[]): number {
  const last =
    sightings
      .map(({ started }) => started)
      .sort()
      .at(-1) ?? "";
  const since = sessionStarts.length - 1 - sessionStarts.findLastIndex((start) => start <= last);
  const usualGap = (sessionStarts.length - since) / groupBy(sightings, ({ session }) => session).size;
  return Math.min(1, (3 * usualGap + 5) / Math.max(since, 1));
}

/** In this many days, a thing is no passing subject of the work. */
const LASTING = 3;

/** It was seen on a day or two only, although the project was worked on during many more. */
export function isShortLived({ entries }: Project, seen: { started: string }[]): boolean {
  return countDays(seen) < Math.min(LASTING, countDays(entries) / 2);
}

type Essentials = Pick<Pattern, "title" | "trigger" | "sightings" | "merits">;

export function newPattern(
  project: Project,
  category: Category,
  signature: string[],
  parts: Essentials & Partial<Pattern>,
): Pattern {
  const id = shortHash([project.name, category, ...signature].join("\n"));
  const empty = { steps: [], pitfalls: [], questions: [], values: {}, doubts: [], related: [] };
  return { id, signature, category, origin: "mined", projects: [project.name], ...empty, ...parts };
}
