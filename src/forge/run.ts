// Runs a forge, and carries out its outcome. A live skill is never changed: a pass gives it a draft that revises it.
import type { Commit } from "../../vault-schema/change.ts";
import type { Draft } from "../../vault-schema/contents.ts";
import type { ForgeRecord } from "../../vault-schema/forge-record.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import type { Agent } from "../agents/runner/choose.ts";
import { skillPart } from "../authoring/polish-prompt.ts";
import { rewritten } from "../authoring/rewrite.ts";
import { reworkCommit } from "../authoring/target-draft.ts";
import { archiveCommit } from "../curator/changes/archive.ts";
import { decisionCommit } from "../curator/changes/decision.ts";
import { freePlaces } from "../curator/places.ts";
import { outcomeText, tally } from "../lifecycle/forge-summary.ts";
import { readContents } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import { refuseRunning } from "./journal.ts";
import { type ForgePlan, recordsOf, refuseChanged, targetDraftOf } from "./plan.ts";
import { type Result, runProtocol } from "./protocol.ts";
import { closeRecord, inSession, type OnStage } from "./session.ts";

export interface Forged {
  record: ForgeRecord;
  /** What waits for the person's approval. */
  waiting?: Draft | undefined;
  /** A draft that went to the archive. */
  quarantined?: Draft | undefined;
}

async function decide(
  vault: Vault,
  record: ForgeRecord,
  result: Result,
): Promise<Omit<Forged, "record"> & { commit: Commit }> {
  const target = await targetDraftOf(vault, record);
  refuseChanged(target, record);
  const [{ draft, skill }, contents] = [target, await readContents(vault)];
  const isInVault = contents.drafts.some(({ path }) => path === draft.path);
  const outcome = outcomeText({ reason: result.reason, checks: tally(result.checks) });
  const grounds = {
    by: "agent",
    reason: `${result.status} in the forge: ${outcome}; see ${record.path}`,
    now: Date.now(),
  } as const;
  const noted = { commit: decisionCommit("forge", skill ?? draft, grounds, []) };
  if (result.status === "quarantined") {
    if (!isInVault) return noted;
    return { commit: archiveCommit(draft, "quarantined", grounds, freePlaces(contents)), quarantined: draft };
  }
  if (!isInVault && skillPart({ ...result.draft, name: draft.name }) === skillPart(draft)) return noted;
  const { commit, draft: waiting } = await reworkCommit(draft, {
    action: "forge",
    reason: grounds.reason,
    text: rewritten(draft, result.draft.text),
    fields: { hold: `it was forged: ${outcome}` },
  });
  return { commit, waiting };
}

/** Whatever goes wrong, the draft or skill stays as it was, and the record says why. */
export async function forge(vault: Vault, plan: ForgePlan, agent: Agent, onStage: OnStage): Promise<Forged> {
  let decided: Omit<Forged, "record"> = {};
  const record = await inSession(vault, plan, { agent, onStage }, async (run, journal) => {
    const result = await runProtocol(run, plan.job);
    const { status, reason, checks } = result;
    return journal.end({ status, reason, checks }, async () => {
      const { commit, ...rest } = await decide(vault, journal.record(), result);
      decided = rest;
      return [commit];
    });
  });
  return record.status === "failed" ? { record } : { record, ...decided };
}

export async function closeForge(vault: Vault, name: string): Promise<ForgeRecord> {
  const record = (await recordsOf(vault, name)).findLast(({ status }) => status === "open");
  if (!record) throw new UserError(`${name} has no open forge`);
  refuseRunning(vault, record);
  return closeRecord(vault, record, "closed", "you closed it");
}
