import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { Category, EvidenceRun, Finding, HandbookSection, LineSubject } from "../../vault-schema/finding.ts";
import type { Phrase } from "../../vault-schema/markdown.ts";
import type { Action } from "./timeline.ts";

export interface Sighting extends EvidenceRun {
  session: string;
  started: string;
}

export interface ProcedureStep {
  kind: "shell" | "edit" | "write" | "mcp";
  key: string;
  /** A command without its arguments, as it is typed. */
  name?: string;
  /** A command with its placeholders, a file's path, or `server/tool`. */
  text: string;
  /** What the step is for, as an order: "Run the tests". */
  label: Phrase[];
  /** Of an MCP call: its usual arguments, each with its value where that was always the same. */
  args?: [name: string, value: string][];
  /** Where it runs, if not in the project root. */
  folder?: string;
  /** From 0, which any agent would guess, to 1, which none could. */
  specificity: number;
  /** Set on a step that only some runs took. The condition begins with its "if" or "unless". */
  partial?: { taken: number; of: number; condition?: Phrase[] };
}

/** What confidence is made of, apart from support. Each part runs from 0 to 1. */
export interface Merits {
  consistency: number;
  success: number;
  recency: number;
  specificity: number;
  /** Of a workflow: whether the history says what it is for, and when. */
  purpose?: number;
}

/** One item of a handbook. */
export interface Line {
  section: HandbookSection;
  words: Phrase[];
  about?: LineSubject;
}

/** What a detector found in one project. It is plain data, so that it can be cached and joined with other projects'. */
export interface Pattern {
  id: string;
  signature: string[];
  category: Category;
  origin: Finding["origin"];
  projects: string[];
  title: string;
  /** What the description says first, if the title is not enough. */
  summary?: string;
  /** Follows "Use" in the description, and stands under When to use. */
  trigger: Phrase[];
  /** One more sentence under When to use. */
  sign?: Phrase[];
  /** Set for what becomes a line of the handbook, and no skill. */
  line?: Line;
  steps: ProcedureStep[];
  /** A procedure that is words and not steps: a rule or an answer. */
  statement?: string;
  /** A procedure that is the person's own requests, in order. */
  instructions?: Phrase[][];
  /** For Evidence: what the person said, or why it is offered. */
  remarks?: Phrase[][];
  pitfalls: Phrase[][];
  verification?: Phrase[];
  /** The most pressing first. */
  questions: Phrase[][];
  /** The values seen for each placeholder. */
  values: Record<string, string[]>;
  sightings: Sighting[];
  merits: Merits;
  /** Why a person should read it first, however strong its evidence. */
  doubts: string[];
  related: string[];
}

/** A step of a procedure, by its number, as one run took it. */
export interface Taken {
  number: number;
  action: Action;
}

/** It goes by the entry that is `given`, unless all its steps lie in others. */
export function sightingOf(given: LedgerEntry, session: string, taken: Taken[] = []): Sighting {
  const entries = taken.map(({ action }) => action.entry);
  const { path, started, title } = entries.includes(given) ? given : (entries[0] ?? given);
  const steps = taken.map(({ number }) => number);
  const places = taken.map(({ action }) => ({ path: action.entry.path, position: action.position }));
  return { path, label: `${started.slice(0, 10)} ${title}`, steps, places, session, started };
}

export function countDays(seen: { started: string }[]): number {
  return new Set(seen.map(({ started }) => started.slice(0, 10))).size;
}
