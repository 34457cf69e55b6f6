import type { RootContent } from "mdast";

export const CATEGORIES = ["repeated-workflow", "error-recovery", "domain-pattern"] as const;
export type Category = (typeof CATEGORIES)[number];

export const HANDBOOK_SECTIONS = ["commands", "traps", "rules"] as const;
export type HandbookSection = (typeof HANDBOOK_SECTIONS)[number];

/** What a line is true of: its project, a program wherever it is used, or only this machine or person. */
export const LINE_SUBJECTS = ["project", "program", "machine"] as const;
export type LineSubject = (typeof LINE_SUBJECTS)[number];

/** In the signature of "use X, not Y", when the ledger shows both to be programs. */
export const NAMES_PROGRAMS = "programs";

/** Where a step stands in the ledger. */
export interface StepPlace {
  /** The entry's path in the vault. */
  path: string;
  /** Among all the steps of that entry, from 1. */
  position: number;
}

/** One occasion on which a draft's work was seen. */
export interface EvidenceRun {
  /** The ledger entry's path in the vault. */
  path: string;
  /** Its date and title. */
  label: string;
  /** The numbers of the procedure's steps that this run took, in its own order. */
  steps: number[];
  /** Where each of those stands, since a run may span several entries. A note need not say. */
  places?: StepPlace[];
}

/** The paths of the entries that a run has steps in, or is named after. */
export function entriesOfRun({ path, places = [] }: EvidenceRun): string[] {
  return [...new Set([path, ...places.map((place) => place.path)])];
}

/** What mining hands over: a draft before it has a file, a date or a person's edits. */
export interface Finding {
  /** From the pattern, so that a rescan or a second machine arrives at the same one. */
  id: string;
  /** The pattern's parts, such as step keys. They let a draft be recognised after its pattern has shifted a little. */
  signature: string[];
  /** `requested` when a person or a `★ Skill candidate:` block asked for it. */
  origin: "mined" | "requested";
  name: string;
  description: string;
  category: Category;
  /** Set for what becomes a line of a handbook and no skill. The line stands in the body, under Handbook line. */
  handbook?: HandbookSection;
  about?: LineSubject;
  confidence: number;
  /** Distinct sessions. */
  occurrences: number;
  projects: string[];
  sourceSession: string;
  /** Programs, and MCP servers as `mcp:name`. */
  requires: string[];
  /** Absent if its steps run anywhere. */
  platforms?: string[];
  /** Ids of the findings to name under See also. Following them never leads back to this one. */
  related: string[];
  /** The title and every section before Evidence. */
  body: RootContent[];
  /** What stands under Evidence above the runs: the parts of the confidence, the values seen. */
  evidence: RootContent[];
  /** Newest first. */
  runs: EvidenceRun[];
  /** The command, tool or file of each step that the runs name by number. */
  countedSteps?: string[];
}

/** What an agent is already told: an installed skill, a slash command, or a file such as AGENTS.md. */
export interface KnownText {
  source: string;
  text: string;
  /** It is read in every project, so it was probably not written for this one. */
  general?: true;
}
