import type { Fault } from "../../vault-schema/user-error.ts";
import { planCuration, planItems } from "../curator/plan.ts";
import { REMIND, remindable, sessionsSince } from "../curator/reminders.ts";
import { changesVault } from "../curator/stamps.ts";
import type { PlanItem, Situation, Verdict } from "../curator/verdict.ts";
import type { Vault } from "../vault/vault.ts";
import type { WriteOptions, Writer } from "../vault/writer.ts";
import { changeVault } from "./change-vault.ts";
import { previewSituation, readSituation } from "./situation.ts";

export interface Plan {
  situation: Situation;
  verdicts: Verdict[];
  items: PlanItem[];
}

export interface Curation extends Plan {
  /** Rejected drafts whose work goes on. Each is named once. */
  reminders: { name: string; reason: string }[];
  withheld: Fault[];
}

function planFor(situation: Situation): Plan {
  const verdicts = planCuration(situation);
  return { situation, verdicts, items: planItems(verdicts, situation.contents) };
}

/** What the curator would do now. Changes nothing. */
export async function previewCuration(vault: Vault): Promise<Plan> {
  return planFor(await previewSituation(vault));
}

export async function carryOut({ commit }: Writer, verdicts: Verdict[], situation: Situation): Promise<void> {
  if (!verdicts.some((verdict) => changesVault(verdict, situation))) return;
  const { commitsFor } = await import("../curator/changes/commits.ts");
  commit(commitsFor(verdicts, situation));
}

async function remind({ vault, commit }: Writer, situation: Situation): Promise<Curation["reminders"]> {
  const candidates = remindable(situation);
  if (candidates.length === 0) return [];
  const { findings } = await (await import("./findings.ts")).readFindings(vault);
  const due = [...sessionsSince(candidates, findings)]
    .filter(([, sessions]) => sessions >= vault.settings.curator.remind_sessions)
    .map(([draft, sessions]) => ({
      draft,
      reason: `you rejected it, and the work has recurred in ${sessions} sessions since`,
    }));
  if (due.length === 0) return [];
  const { decisionCommit } = await import("../curator/changes/decision.ts");
  commit(
    due.map(({ draft, reason }) => decisionCommit(REMIND, draft, { by: "curator", reason, now: situation.now }, [])),
  );
  return due.map(({ draft, reason }) => ({ name: draft.name, reason }));
}

/** Decides on every draft, each decision as a commit. Nothing while the curator is paused. */
export async function curate(vault: Vault, options?: WriteOptions): Promise<Curation | undefined> {
  if (vault.settings.curator.paused) return undefined;
  return changeVault(
    vault,
    async (writer) => {
      const plan = planFor(await readSituation(vault));
      await carryOut(writer, plan.verdicts, plan.situation);
      return { ...plan, reminders: await remind(writer, plan.situation), withheld: writer.withheld };
    },
    options,
  );
}
