// What the templates in `site/` are given. They see nothing else of the vault, so a page holds only what is here.

import type { Episode } from "../../vault-schema/episode.ts";
import type { ConfidenceSum } from "../../vault-schema/evidence.ts";
import type { ForgeRecord } from "../../vault-schema/forge-record.ts";
import type { Role } from "../../vault-schema/passages.ts";
import type { LessonRisk } from "../curator/risks.ts";
import type { PlanItem } from "../curator/verdict.ts";
import type { SkillReport } from "../lifecycle/report.ts";
import type { Answer, Week, WentLive } from "../looking/costs/costs.ts";
import type { Report } from "../looking/report.ts";
import type { Prose } from "./prose/tree.ts";

export type Mode = "served" | "exported" | "public";

/** Without an address, what it names has no page. */
export interface Link {
  text: string;
  address?: string | undefined;
  /** The id of a place on that page. */
  anchor?: string | undefined;
}

/** A note that needs a look, and why. */
export interface FlaggedRow extends Link {
  word: string;
  reason: string;
}

export interface Command {
  label: string;
  text: string;
}

export interface Bar {
  label: string;
  value: number;
}

export interface DiffLine {
  change: "added" | "removed" | "same" | "gap";
  text: string;
}

export interface LessonRow extends Link {
  name: string;
  description: string;
  projects: string[];
}

export interface DraftRow extends LessonRow, Pick<PlanItem, "action" | "reason"> {
  /** Its action, as people read it. */
  state: string;
  category: string;
  confidence: number | undefined;
  occurrences: number;
  isRisky: boolean;
  /** What stands for it in a command. */
  word: string;
}

export interface SkillRow extends LessonRow {
  badges: string[];
  uses: string | undefined;
}

export interface DecisionRow {
  action: string;
  subject: Link;
  by: string;
  at: string;
  reason: string;
  isUndone: boolean;
}

export interface EntryRow {
  path: string;
  /** Its session and, of a subagent's work, that subagent. */
  thread: string;
  title: string;
  project: string;
  started: string;
  finished: boolean;
  steps: number;
  failed: number;
}

export interface ProjectRow extends Link {
  episodes: number;
  sessions: number;
  drafts: number;
  skills: number;
  lastActive: string | undefined;
  weeks: Bar[];
}

export interface Pager {
  newer: string | undefined;
  older: string | undefined;
}

export interface Section {
  id: string;
  /** Empty for what stands before the first heading. */
  title: string;
  role: Role;
  prose: Prose[];
}

/** What one run did with one step. A step that it took links to that step in the ledger. */
export interface Mark extends Omit<Link, "text"> {
  state: "taken" | "outOfOrder" | "skipped" | "unknown";
}

export interface Evidence extends Omit<ConfidenceSum, "sentence"> {
  summary: Prose[];
  /** Empty where the runs say nothing of steps. */
  steps: { short: string; full: string; isProven: boolean }[];
  /** Each has a mark for each step. */
  runs: (Link & { day: string; marks: Mark[] })[];
}

export interface SkillChange {
  /** Its day and commit. */
  when: string;
  subject: string;
  diff: DiffLine[];
  /** A command that would work now, or why there is none. */
  rollBack: Command | string;
}

export interface LineRow {
  section: string;
  prose: Prose[];
  /** The page with its evidence. A person's own line has none. */
  note: Link | undefined;
  grounds: string;
}

export interface LessonPage {
  type: "lesson";
  kind: "draft" | "skill" | "handbook" | "line";
  /** Of a handbook, in place of its sections. */
  lines?: LineRow[];
  name: string;
  description: string;
  isArchived: boolean;
  badges: string[];
  /** What the curator would do with it, why it was archived, or why it needs a look. */
  notice: { word: string; label: string; reason: string } | undefined;
  effects: Prose[];
  risks: LessonRisk[];
  sections: Section[];
  /** Against the skill that a draft would replace. */
  revision: { skill: Link; diff: DiffLine[] } | undefined;
  confidence: number | undefined;
  evidence: Evidence | undefined;
  facts: { label: string; values: Link[] }[];
  commands: Command[];
  file: NoteFile | undefined;
  usage: { report: SkillReport; weeks: Bar[] } | undefined;
  history: SkillChange[];
}

export interface NoteFile {
  path: string;
  /** Only a served page knows where the file lies on this machine. */
  absolute: string | undefined;
}

export interface ForgeRow extends Link {
  status: string;
  outcome: string;
  /** Its day, calls and cost. */
  effort: string;
}

export interface ForgePage extends Pick<ForgeRecord, "trigger" | "criteria" | "checks" | "steps"> {
  type: "forge";
  row: ForgeRow;
  subject: Link;
  kind: string | undefined;
  agent: string;
  commands: Command[];
  file: NoteFile;
}

/** Something that recurs. Its address is that of the entries behind its figures. */
export interface CostRow extends Pick<Answer, "state"> {
  text: string;
  address: string;
  projects: string[];
  figures: string[];
  answer: Link;
  command: Command | undefined;
}

export type CostWeek = Link & Pick<Week, "perSession"> & { day: string };

export interface CostsView extends Record<"failures" | "sayings" | "routines", CostRow[]> {
  scope: string;
  total: Pick<CostRow, "address" | "figures">;
  weeks: CostWeek[];
  /** What went live in one week. Without its place among `weeks`, that was after the last of them. */
  marks: { day: string; week: number | undefined; notes: (Link & Pick<WentLive, "kind">)[] }[];
}

export interface HomePage {
  type: "home";
  costs: CostsView | undefined;
  /** Set while the vault is empty. */
  start: Command[] | undefined;
  isPaused: boolean;
  waiting: DraftRow[];
  next: DraftRow[];
  flagged: FlaggedRow[];
  lately: DecisionRow[];
  weeks: Bar[];
  funnel: (Bar & { address: string })[];
}

export interface TimelinePage extends Pager {
  type: "timeline";
  project: string | undefined;
  month: string | undefined;
  months: Link[];
  projects: Link[];
  /** The days of the month, after a blank for each weekday before its first. One with entries has an address. */
  calendar: (Link & { label: string })[];
  days: { day: string; anchor: string; entries: EntryRow[] }[];
  timeZone: string;
}

export interface EntryPage {
  type: "entry";
  project: string;
  entry: Episode;
  supports: Link[];
  /** The entries around it in its session. */
  previous: Link | undefined;
  next: Link | undefined;
  resume: string | undefined;
  file: NoteFile;
}

export type Page = { title: string } & (
  | HomePage
  | LessonPage
  | ForgePage
  | TimelinePage
  | {
      type: "drafts";
      drafts: DraftRow[];
      unreadable: FlaggedRow[];
      isPaused: boolean;
      /** With `NAMES` where the drafts go. */
      commands: Command[];
    }
  | { type: "skills"; skills: SkillRow[]; unreadable: FlaggedRow[] }
  | {
      type: "archive";
      lessons: (LessonRow & { kind: string; cause: string; why: string; at: string | undefined })[];
      unreadable: FlaggedRow[];
    }
  | EntryPage
  | { type: "cost-sources"; summary: string; entries: EntryRow[] }
  | { type: "projects"; projects: ProjectRow[] }
  | {
      type: "project";
      project: ProjectRow;
      timeline: string | undefined;
      drafts: DraftRow[];
      skills: SkillRow[];
      latest: EntryRow[];
    }
  | ({ type: "log"; decisions: DecisionRow[] } & Pager)
  | {
      type: "report";
      report: Omit<Report, "skills" | "forges" | "costs">;
      forges: ForgeRow[];
      skills: (Link & { state: string; origin: string; trigger: string; uses: string })[];
    }
  | { type: "fault"; line: number | undefined; reason: string; file: NoteFile | undefined }
);

export type PageOf<Type extends Page["type"]> = Extract<Page, { type: Type }>;

/** One call of the renderer. */
export interface View {
  page: Page;
  address: string;
  mode: Mode;
  /** Of a served page, which reloads when this changes. */
  version?: string;
  policy: string;
}
