// Whether the drafts from a project's earlier sessions would have helped in its later ones.
import { combinePatterns } from "../../src/mining/combine.ts";
import type { Run } from "../../src/mining/discover/candidate.ts";
import { mineProject } from "../../src/mining/index.ts";
import type { Pattern } from "../../src/mining/pattern.ts";
import { type Project, readProject } from "../../src/mining/project.ts";
import { findRecoveries } from "../../src/mining/recoveries/detect.ts";
import { changesOf } from "../../src/mining/workflows/changes.ts";
import { findWorkflows } from "../../src/mining/workflows/detect.ts";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { share, unique } from "../../vault-schema/tally.ts";
import { type HandbookCoverage, handbookCoverage } from "./handbook.ts";

const LEARNED_SHARE = 0.6;
const SAME_STEPS = 2 / 3;

export interface Coverage extends HandbookCoverage {
  sessions: number;
  drafts: number;
  /** In the later sessions, of the workflows that the whole history gives a draft for. */
  runs: number;
  runsCovered: number;
}

/** The run has most of the draft's usual steps, and the draft has most of the run's. */
function follows(run: Run, { steps }: Pattern): boolean {
  const usual = steps.filter(({ partial }) => !partial);
  const isInDraft = (key: string): boolean => steps.some((step) => step.key === key);
  return (
    share(usual, ({ key }) => run.taken.has(key)) >= SAME_STEPS && share([...run.taken.keys()], isInDraft) >= SAME_STEPS
  );
}

function draftedRuns(project: Project): Run[] {
  const drafted = new Set(combinePatterns(mineProject(project.entries, [])).map(({ id }) => id));
  const remedies = new Set(findRecoveries(project).flatMap((recovery) => recovery.remedies));
  return findWorkflows(project, changesOf(project.actions), remedies).flatMap(({ pattern, runs }) =>
    drafted.has(pattern.id) ? runs : [],
  );
}

/** The entries are one project's. */
export function coverageOf(entries: LedgerEntry[]): Coverage {
  const project = readProject(entries);
  const sessions = unique(project.entries.map(project.sessionOf));
  const learned = new Set(sessions.slice(0, Math.ceil(LEARNED_SHARE * sessions.length)));
  const earlier = project.entries.filter((entry) => learned.has(project.sessionOf(entry)));
  const drafts = combinePatterns(mineProject(earlier, [])).filter(({ origin }) => origin === "mined");
  const workflows = drafts.filter(({ category, line }) => category === "repeated-workflow" && !line);

  const runs = draftedRuns(project).filter(({ session }) => !learned.has(session));
  return {
    sessions: sessions.length,
    drafts: drafts.length,
    runs: runs.length,
    runsCovered: runs.filter((run) => workflows.some((draft) => follows(run, draft))).length,
    ...handbookCoverage(project),
  };
}
