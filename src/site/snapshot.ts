// One reading of the vault, from which all pages are made.

import { join } from "node:path";
import type { Contents, Draft, Skill } from "../../vault-schema/contents.ts";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { ownCommand } from "../agents/own-command.ts";
import { previewCuration } from "../curating/curate.ts";
import { withKeptAnalyses } from "../curating/kept-analyses.ts";
import { risksOf } from "../curator/risks.ts";
import type { Verdict } from "../curator/verdict.ts";
import { lastSeenAmong } from "../drafting/last-seen.ts";
import { type Handbook, handbooksIn, liveNotes, outOfUse } from "../handbook/read.ts";
import { type Report, reportFor } from "../looking/report.ts";
import { catchUp } from "../scanning/catch-up.ts";
import { type LoggedDecision, readDecisionLog } from "../vault/decision-log.ts";
import { listFiles } from "../vault/files.ts";
import { deriveFromShards, listShards, type Shard } from "../vault/ledger.ts";
import { type ProjectSummary, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";
import type { Command, EntryRow, Mode, NoteFile } from "./page.ts";

export interface Snapshot {
  vault: Vault;
  mode: Mode;
  contents: Contents;
  /** Skills, drafts, then the archive. */
  lessons: (Draft | Skill)[];
  handbooks: Handbook[];
  verdicts: Verdict[];
  /** The paths of the drafts that hold a risk. */
  risky: Set<string>;
  /** What an imported draft needs and this machine lacks. */
  missingFor: (lesson: Draft | Skill) => string[];
  /** Newest first, with those that were undone. */
  decisions: LoggedDecision[];
  report: Report;
  shards: Shard[];
  projects: ProjectSummary[];
  /** Newest first. */
  entries: EntryRow[];
  /** The same, by path. */
  entryAt: Map<string, EntryRow>;
  /** By a draft's path: when its newest run began. */
  lastSeen: Map<string, string>;
  /** Files in the ledger's folders that are no committed, readable entry. */
  strays: string[];
  /** Every note that has a page. */
  paths: Set<string>;
}

function entryRow({ path, title, project, session, subagent = "", started, finished, turns }: LedgerEntry): EntryRow {
  const steps = turns.flatMap((turn) => turn.steps);
  const failed = steps.filter(({ outcome }) => outcome === "failed").length;
  const thread = `${session} ${subagent}`;
  return {
    path,
    thread,
    title,
    project,
    started: new Date(started).toISOString(),
    finished,
    steps: steps.length,
    failed,
  };
}

function summarize(vault: Vault, entries: LedgerEntry[], { folder }: Shard): { rows: EntryRow[]; strays: string[] } {
  const known = new Set(entries.map(({ path }) => path));
  const strays = listFiles(vault.dir, folder).filter((path) => path.endsWith(".md") && !known.has(path));
  return { rows: entries.map(entryRow), strays };
}

async function missingFinder(vault: Vault, drafts: Draft[]): Promise<Snapshot["missingFor"]> {
  const imported = new Set<Draft | Skill>(drafts.filter(({ origin }) => origin === "imported"));
  const inspect = imported.size > 0 && (await (await import("../sharing/import/inspect.ts")).inspector(vault));
  return (lesson) => (inspect && imported.has(lesson) ? inspect(lesson).missing : []);
}

export async function readSnapshot(vault: Vault, mode: Mode): Promise<Snapshot> {
  await catchUp(vault);
  const plan = await previewCuration(vault);
  const { situation, verdicts } = plan;
  const { contents } = situation;
  const lessons = [...contents.skills, ...contents.drafts, ...liveNotes(contents), ...outOfUse(contents)];
  const shards = listShards(vault);
  const months = await deriveFromShards(
    vault,
    "timeline",
    (entries, shard) => summarize(vault, entries, shard),
    shards,
  );
  const entries = months.flatMap(({ rows }) => rows).sort((a, b) => (a.started < b.started ? 1 : -1));
  const entryAt = new Map(entries.map((entry) => [entry.path, entry]));
  const strays = months.flatMap((month) => month.strays);
  const paths = new Set([...[...lessons, ...contents.unreadable, ...entries].map(({ path }) => path), ...strays]);
  const [report, projects] = [await reportFor(vault, plan), await readProjects(vault, shards)];
  const riskyDrafts = await withKeptAnalyses(vault, situation, () =>
    contents.drafts.filter((draft) => risksOf(draft).length > 0),
  );
  const risky = new Set(riskyDrafts.map(({ path }) => path));
  return {
    vault,
    mode,
    contents,
    lessons,
    handbooks: handbooksIn(contents),
    verdicts,
    risky,
    missingFor: await missingFinder(vault, contents.drafts),
    decisions: await readDecisionLog(vault),
    report,
    shards,
    projects,
    entries,
    entryAt,
    lastSeen: lastSeenAmong(lessons, (path) => entryAt.get(path)?.started),
    strays,
    paths,
  };
}

export function noteFile({ vault, mode }: Snapshot, path: string): NoteFile {
  return { path, absolute: mode === "served" ? join(vault.dir, path) : undefined };
}

export function commandFor({ vault }: Snapshot, label: string, ...args: string[]): Command {
  return { label, text: ownCommand(vault, ...args) };
}
