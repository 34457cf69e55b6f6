// Drafts, skills and decisions as the rest of the product sees them: plain data, with no parser to load.
import type { ArchiveCause, Decider, Origin } from "./draft-fields.ts";
import type { EvidenceRun, HandbookSection, LineSubject } from "./finding.ts";
import { SCRIPT_FILE, SKILL_FILE } from "./layout.ts";
import type { Passage } from "./passages.ts";
import type { Fault } from "./user-error.ts";

export interface Archived {
  cause: ArchiveCause;
  by: Decider;
  at: string | undefined;
  reason: string;
}

export interface LessonRisk {
  /** The command, path or text at fault, as the note has it. */
  source: string;
  reason: string;
  /** Of a block or a long command, the line or part at fault. */
  line?: string;
}

/** A lesson is a draft or a skill. A skill has its id, origin, pattern and runs from its EVIDENCE.md. */
export interface Lesson {
  path: string;
  /** The file as it was saved. */
  text: string;
  id: string;
  name: string;
  title: string;
  description: string;
  category: string | undefined;
  confidence: number | undefined;
  occurrences: number;
  /** Empty when it applies everywhere. */
  projects: string[];
  requires: string[];
  platforms: string[];
  origin: Origin;
  pattern: string[];
  passages: Passage[];
  runs: EvidenceRun[];
  /** The vault paths of the files that come with it, such as scripts. */
  files: string[];
  /** The script that it was mined with has been edited, and is no longer Wellworn's to remove. */
  hasOwnScript?: true;
  /** The risks in the project's scripts and tasks that it runs, where its checkout was at hand. */
  recipeRisks?: LessonRisk[];
  archived: Archived | undefined;
}

export interface Draft extends Lesson {
  kind: "draft";
  status: "draft" | "approved" | "rejected";
  /** Set for a draft of a handbook's line. */
  handbook?: HandbookSection;
  about?: LineSubject;
  generatedAt: string | undefined;
  updatedAt: string | undefined;
  queuedAt: string | undefined;
  revises: string | undefined;
  removes: string[];
  hold: string | undefined;
  /** Which parts are not, or no longer, as mining wrote them. */
  edited: { text: boolean; evidence: boolean; confidence: boolean };
}

export interface Skill extends Lesson {
  kind: "skill";
  folder: string;
  /** Promoted by Wellworn, rather than put into the vault by hand. */
  ours: boolean;
  trust: "provisional" | "trusted";
  tier: "hot" | "cold" | "archived";
  metadata: Record<string, string>;
  promotedAt: string | undefined;
  promotedBy: Decider | undefined;
}

export interface Decision {
  path: string;
  /** Such as `promote`, `merge` or `archive`. */
  action: string;
  /** The draft or skill that it is about. */
  name: string;
  id: string | undefined;
  by: Decider;
  at: string;
  projects: string[];
  reason: string;
}

/** A note that cannot be read. Its id, where one shows, keeps a scan from writing the same draft again. */
export interface Unreadable extends Fault {
  id: string | undefined;
}

export interface Contents {
  drafts: Draft[];
  skills: Skill[];
  archive: (Draft | Skill)[];
  unreadable: Unreadable[];
}

/** What only git's history tells. */
export interface History {
  /** The names and ids of every skill that the vault has held. */
  everPromoted: string[];
  /** By path: drafts that a person brought back by reverting a commit. */
  reverted: string[];
  /** By path: when a draft was first seen, and when a person last changed it after that. */
  firstSeen: Record<string, string>;
  editedAt: Record<string, string>;
  /** By path: the last text, as a blob id, of each draft that a person deleted. */
  deleted: Record<string, string>;
}

export function appliesTo({ projects }: Pick<Lesson, "projects">, project: string | undefined): boolean {
  return projects.length === 0 || (project !== undefined && projects.includes(project));
}

/** Whether there is a project in which both apply. */
export function shareProject(a: Pick<Lesson, "projects">, b: Pick<Lesson, "projects">): boolean {
  return a.projects.length === 0 || a.projects.some((project) => appliesTo(b, project));
}

/** The path of the script that a mined skill was promoted with, if it still has it as it was mined. */
export function minedScript({ origin, path, files, hasOwnScript }: Lesson): string | undefined {
  if (origin !== "mined" || hasOwnScript) return undefined;
  return files.find((file) => file === path.replace(SKILL_FILE, SCRIPT_FILE));
}

/** A draft that proposes to archive the skill that it revises. */
export function isRetirement({ revises, removes }: Draft): boolean {
  return revises !== undefined && removes.includes(SKILL_FILE);
}

export function byConfidence(a: Lesson, b: Lesson): number {
  return (b.confidence ?? -1) - (a.confidence ?? -1) || b.occurrences - a.occurrences || (a.path < b.path ? -1 : 1);
}
