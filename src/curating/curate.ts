// Read-only commands load this file for its previews, so the code that writes is imported on demand.

import type { Commit } from "../../vault-schema/change.ts";
import type { Draft } from "../../vault-schema/contents.ts";
import type { Fault } from "../../vault-schema/user-error.ts";
import { planRetirements } from "../curator/lines/retirements.ts";
import { planCuration, planItems } from "../curator/plan.ts";
import { REMIND, remindable, sessionsSince } from "../curator/reminders.ts";
import { changesVault } from "../curator/stamps.ts";
import type { PlanItem, Situation, Verdict } from "../curator/verdict.ts";
import { previewSituation, readSituation } from "../drafting/situation.ts";
import { notesIn } from "../handbook/read.ts";
import type { Move, Upkeep } from "../lifecycle/plan.ts";
import type { Vault } from "../vault/vault.ts";
import type { WriteOptions, Writer } from "../vault/writer.ts";
import type { Demotion } from "./demotions.ts";
import { withKeptAnalyses } from "./kept-analyses.ts";

export interface Plan {
  situation: Situation;
  verdicts: Verdict[];
  items: PlanItem[];
}

/** The plan for the drafts, and for the live skills. */
export interface FullPlan extends Omit<Plan, "items">, Upkeep {
  demotions: Demotion[];
  items: (PlanItem | Pick<Move | Demotion, "name" | "action" | "reason">)[];
}

export interface Curation extends FullPlan {
  commits: Commit[];
  /** Rejected drafts whose work goes on. Each is named once. */
  reminders: { name: string; reason: string }[];
  withheld: Fault[];
}

/** `retirements` plans which lines leave the handbooks. */
async function planFor(vault: Vault, found: Situation, retirements?: typeof planRetirements): Promise<Plan> {
  const { contents } = found;
  const hasLines = contents.drafts.some(({ handbook }) => handbook) || (retirements && notesIn(contents).length > 0);
  const findGone = hasLines ? await (await import("../lifecycle/check/lines.ts")).goneFinder(vault) : undefined;
  const situation = { ...found, gone: findGone?.(contents) };
  const verdicts = planCuration(situation, retirements?.(situation));
  return { situation, verdicts, items: planItems(verdicts, contents) };
}

/** The rest is planned without the skills that are demoted, so that nothing is merged into one. */
async function fullPlanFor(vault: Vault, found: Situation): Promise<FullPlan> {
  const [{ readUpkeep }, { planDemotions }] = await Promise.all([
    import("../lifecycle/upkeep/upkeep.ts"),
    import("./demotions.ts"),
  ]);
  const demotions = await planDemotions(vault, found);
  const skills = found.contents.skills.filter((skill) => !demotions.some((demotion) => demotion.skill === skill));
  const plan = await planFor(vault, { ...found, contents: { ...found.contents, skills } }, planRetirements);
  const upkeep = await readUpkeep(vault, plan.situation, plan.verdicts);
  const items = [...demotions, ...upkeep.moves].map(({ name, action, reason }) => ({ name, action, reason }));
  const isWithdrawn = (item: PlanItem): boolean =>
    items.some(({ name, action }) => action === "archive" && name === item.name);
  return { ...plan, ...upkeep, demotions, items: [...plan.items.filter((item) => !isWithdrawn(item)), ...items] };
}

/** All that `curate` would do now. Changes nothing. */
export async function rehearseCuration(vault: Vault): Promise<FullPlan> {
  const situation = await previewSituation(vault);
  return withKeptAnalyses(vault, situation, () => fullPlanFor(vault, situation));
}

/** What the curator would do with the drafts now. Changes nothing. */
export async function previewCuration(vault: Vault): Promise<Plan> {
  const situation = await previewSituation(vault);
  return withKeptAnalyses(vault, situation, () => planFor(vault, situation));
}

function changesDrafts(verdicts: Verdict[], situation: Situation): boolean {
  return verdicts.some((verdict) => changesVault(verdict, situation));
}

/** Returns the commits that it made. */
async function carryOut({ commit }: Writer, verdicts: Verdict[], situation: Situation): Promise<Commit[]> {
  if (!changesDrafts(verdicts, situation)) return [];
  const commits = (await import("../curator/changes/commits.ts")).commitsFor(verdicts, situation);
  commit(commits);
  return commits;
}

/** Rejected drafts whose work has gone on. */
async function dueReminders(vault: Vault, situation: Situation): Promise<{ draft: Draft; reason: string }[]> {
  const candidates = remindable(situation);
  if (candidates.length === 0) return [];
  const { findings } = await (await import("../drafting/findings.ts")).readFindings(vault);
  return [...sessionsSince(candidates, findings)]
    .filter(([, sessions]) => sessions >= vault.settings.curator.remind_sessions)
    .map(([draft, sessions]) => ({
      draft,
      reason: `you dismissed it, and the work has recurred in ${sessions} sessions since`,
    }));
}

/** Whether `curate` would commit anything for this plan. */
export async function hasWork(vault: Vault, { situation, verdicts, moves, demotions }: FullPlan): Promise<boolean> {
  if (vault.settings.curator.paused) return false;
  return (
    moves.length + demotions.length > 0 ||
    changesDrafts(verdicts, situation) ||
    (await dueReminders(vault, situation)).length > 0
  );
}

async function remind({ vault, commit }: Writer, situation: Situation): Promise<Curation["reminders"]> {
  const due = await dueReminders(vault, situation);
  if (due.length === 0) return [];
  const { decisionCommit } = await import("../curator/changes/decision.ts");
  commit(
    due.map(({ draft, reason }) => decisionCommit(REMIND, draft, { by: "curator", reason, now: situation.now }, [])),
  );
  return due.map(({ draft, reason }) => ({ name: draft.name, reason }));
}

/** Decides on every draft and skill, each decision as a commit. Nothing while the curator is paused. */
export async function curate(vault: Vault, options?: WriteOptions): Promise<Curation | undefined> {
  if (vault.settings.curator.paused) return undefined;
  const [{ changeVault }, { carryOutMoves }, { carryOutDemotions }] = await Promise.all([
    import("../writing/change-vault.ts"),
    import("../lifecycle/upkeep/upkeep.ts"),
    import("./demotions.ts"),
  ]);
  return changeVault(
    vault,
    async (writer) => {
      const situation = await readSituation(vault);
      const plan = await withKeptAnalyses(vault, situation, () => fullPlanFor(vault, situation));
      const commits = [
        ...(await carryOutDemotions(writer, plan.demotions)),
        ...(await carryOut(writer, plan.verdicts, plan.situation)),
        ...(await carryOutMoves(writer, plan.moves)),
      ];
      return { ...plan, commits, reminders: await remind(writer, plan.situation), withheld: writer.withheld };
    },
    options,
  );
}
