// The commands that only look load this file too, so what only a change needs is loaded when it is due.
import type { Commit } from "../../../vault-schema/change.ts";
import type { Draft } from "../../../vault-schema/contents.ts";
import type { Fault } from "../../../vault-schema/user-error.ts";
import { planCuration, planItems } from "../../curator/plan.ts";
import { REMIND, remindable, sessionsSince } from "../../curator/reminders.ts";
import { changesVault } from "../../curator/stamps.ts";
import type { PlanItem, Situation, Verdict } from "../../curator/verdict.ts";
import type { Move, Upkeep } from "../../lifecycle/plan.ts";
import type { Vault } from "../../vault/vault.ts";
import type { WriteOptions, Writer } from "../../vault/writer.ts";
import { withKeptAnalyses } from "./kept-analyses.ts";
import { previewSituation, readSituation } from "./situation.ts";

export interface Plan {
  situation: Situation;
  verdicts: Verdict[];
  items: PlanItem[];
}

/** The plan for the drafts, and for the live skills. */
export interface FullPlan extends Omit<Plan, "items">, Upkeep {
  items: (PlanItem | Pick<Move, "name" | "action" | "reason">)[];
}

export interface Curation extends FullPlan {
  commits: Commit[];
  /** Rejected drafts whose work goes on. Each is named once. */
  reminders: { name: string; reason: string }[];
  withheld: Fault[];
}

function planFor(vault: Vault, situation: Situation): Plan {
  const verdicts = withKeptAnalyses(vault, situation, () => planCuration(situation));
  return { situation, verdicts, items: planItems(verdicts, situation.contents) };
}

async function withUpkeep(vault: Vault, plan: Plan): Promise<FullPlan> {
  const { readUpkeep } = await import("./upkeep.ts");
  const upkeep = await readUpkeep(vault, plan.situation, plan.verdicts);
  const items = upkeep.moves.map(({ name, action, reason }) => ({ name, action, reason }));
  const isWithdrawn = (item: PlanItem): boolean =>
    items.some(({ name, action }) => action === "archive" && name === item.name);
  return { ...plan, ...upkeep, items: [...plan.items.filter((item) => !isWithdrawn(item)), ...items] };
}

/** All that `curate` would do now. Changes nothing. */
export async function rehearseCuration(vault: Vault): Promise<FullPlan> {
  return withUpkeep(vault, await previewCuration(vault));
}

/** What the curator would do with the drafts now. Changes nothing. */
export async function previewCuration(vault: Vault): Promise<Plan> {
  return planFor(vault, await previewSituation(vault));
}

/** Returns the commits that it made. */
async function carryOut({ commit }: Writer, verdicts: Verdict[], situation: Situation): Promise<Commit[]> {
  if (!verdicts.some((verdict) => changesVault(verdict, situation))) return [];
  const commits = (await import("../../curator/changes/commits.ts")).commitsFor(verdicts, situation);
  commit(commits);
  return commits;
}

/** Rejected drafts whose work has gone on. */
export async function dueReminders(vault: Vault, situation: Situation): Promise<{ draft: Draft; reason: string }[]> {
  const candidates = remindable(situation);
  if (candidates.length === 0) return [];
  const { findings } = await (await import("../findings.ts")).readFindings(vault);
  return [...sessionsSince(candidates, findings)]
    .filter(([, sessions]) => sessions >= vault.settings.curator.remind_sessions)
    .map(([draft, sessions]) => ({
      draft,
      reason: `you rejected it, and the work has recurred in ${sessions} sessions since`,
    }));
}

async function remind({ vault, commit }: Writer, situation: Situation): Promise<Curation["reminders"]> {
  const due = await dueReminders(vault, situation);
  if (due.length === 0) return [];
  const { decisionCommit } = await import("../../curator/changes/decision.ts");
  commit(
    due.map(({ draft, reason }) => decisionCommit(REMIND, draft, { by: "curator", reason, now: situation.now }, [])),
  );
  return due.map(({ draft, reason }) => ({ name: draft.name, reason }));
}

/** Decides on every draft and skill, each decision as a commit. Nothing while the curator is paused. */
export async function curate(vault: Vault, options?: WriteOptions): Promise<Curation | undefined> {
  if (vault.settings.curator.paused) return undefined;
  const [{ changeVault }, { carryOutMoves }] = await Promise.all([import("../change-vault.ts"), import("./upkeep.ts")]);
  return changeVault(
    vault,
    async (writer) => {
      const plan = await withUpkeep(vault, planFor(vault, await readSituation(vault)));
      const commits = [
        ...(await carryOut(writer, plan.verdicts, plan.situation)),
        ...(await carryOutMoves(writer, plan.moves)),
      ];
      return { ...plan, commits, reminders: await remind(writer, plan.situation), withheld: writer.withheld };
    },
    options,
  );
}
