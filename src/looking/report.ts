import { slugify } from "../../vault-schema/names.ts";
import { type Plan, previewCuration } from "../curating/curate.ts";
import { handbooksIn } from "../handbook/read.ts";
import { type Agreement, agreementOf, isJudgedAction } from "../lifecycle/agreement.ts";
import { type Digest, weeklyDigest } from "../lifecycle/digest.ts";
import { type ForgeSummary, summaryOf } from "../lifecycle/forge-summary.ts";
import { knownFailures, type SkillReport, skillReport } from "../lifecycle/report.ts";
import { reportTraps, type TrapReport } from "../lifecycle/trap-report.ts";
import { readUsage } from "../lifecycle/usage.ts";
import { findLesson } from "../lookup/find-lesson.ts";
import { catchUp } from "../scanning/catch-up.ts";
import { listDecisionCommits } from "../vault/decision-log.ts";
import { runningForges } from "../vault/forge-progress.ts";
import { readForgeRecords } from "../vault/forge-records.ts";
import type { Vault } from "../vault/vault.ts";
import type { Costs } from "./costs/costs.ts";
import { readCosts } from "./costs/index.ts";

export interface Report {
  /** The first day in the ledger. Nothing is known of the time before it. */
  recordBegins: string | null;
  costs: Costs;
  /** Live skills, the most used first, and then archived ones. */
  skills: SkillReport[];
  /** How many stand in the handbooks. */
  lines: number;
  failures: { known: number; answered: number };
  /** The traps in the handbooks. */
  traps: TrapReport[];
  agreement: Agreement;
  digest: Digest;
  /** Forges, and routing probes run alone. Newest first. */
  forges: ForgeSummary[];
}

/** With a name, `skills` holds that skill alone, and `forges` its own. A draft that was forged has only those. */
export async function reportFor(vault: Vault, plan: Plan, name?: string): Promise<Report> {
  const { situation, verdicts } = plan;
  const { contents, decisions, settings, now } = situation;
  const { lives, workDays } = await readUsage(vault, contents, decisions);
  const all = lives.map(({ skill }) => skill);
  const running = runningForges(vault);
  const forges = (await readForgeRecords(vault)).map((record) => summaryOf(record, running)).reverse();
  const goesByName = (one: { name: string }): boolean => one.name === slugify(name ?? "");
  const forged = all.some(goesByName) ? undefined : forges.find(goesByName);
  const named = name === undefined ? undefined : (forged ?? findLesson(name, all, "skill", contents));
  const skills = lives
    .map((life) => skillReport(life, workDays, settings, now))
    .sort((a, b) => Number(a.tier === "archived") - Number(b.tier === "archived") || b.uses.length - a.uses.length);
  const standing = new Set(decisions.map(({ path }) => path));
  const reverted = listDecisionCommits(vault.dir).filter(
    ({ by, path, action }) => by === "curator" && isJudgedAction(action) && !standing.has(path),
  );
  return {
    recordBegins: Object.values(workDays).flat().sort()[0] ?? null,
    costs: await readCosts(vault, plan),
    skills: named ? skills.filter(({ path }) => path === named.path) : skills,
    lines: handbooksIn(contents).flatMap(({ lines }) => lines).length,
    failures: knownFailures(lives),
    traps: (await reportTraps(vault, contents)).filter(({ handbook }) => !named || handbook === named.name),
    agreement: agreementOf(decisions, reverted.length),
    digest: weeklyDigest(skills, verdicts, situation),
    forges: named ? forges.filter(({ id }) => id === named.id) : forges,
  };
}

/** Changes nothing. */
export async function readReport(vault: Vault, name?: string): Promise<Report> {
  await catchUp(vault);
  return reportFor(vault, await previewCuration(vault), name);
}
