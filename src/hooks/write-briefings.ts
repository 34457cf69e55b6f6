import { rmSync } from "node:fs";
import { settleVault } from "../actions/change-vault.ts";
import { dueReminders, rehearseCuration } from "../actions/curate/curate.ts";
import { surveyWorkplaces } from "../actions/live/workplaces.ts";
import { isClaimed } from "../agents/claims.ts";
import { readRecord } from "../agents/connections.ts";
import { relink } from "../agents/links/relink.ts";
import { changesVault } from "../curator/stamps.ts";
import { cachePath, writeCache } from "../vault/cache.ts";
import { resolveCommit } from "../vault/git.ts";
import { readLive } from "../vault/live.ts";
import { openVault, type Vault } from "../vault/vault.ts";
import { type Briefing, briefingName, currentBriefing, type Notice, ONCE, PREPARED } from "./briefing.ts";
import { nextDeadline } from "./next-deadline.ts";
import { openingFor } from "./opening.ts";
import { outcomeOf, type PreparedStart } from "./outcome.ts";
import { stampAll, stampInstalled, watchedFrom } from "./watched-files.ts";

/** What has been told for good leaves the briefing, or every start would have to find that out again. */
function isUntold(vault: Vault, { key, everyMs = ONCE }: Notice): boolean {
  return everyMs !== ONCE || !isClaimed(vault, key);
}

function isBriefed(vault: Vault): boolean {
  const isCurrent = (key: string): boolean =>
    currentBriefing(vault, key)?.notices.every((notice) => isUntold(vault, notice)) === true;
  return currentBriefing(vault, PREPARED) !== undefined || Object.keys(readRecord(vault).workplaces).every(isCurrent);
}

/**
 * Only decisions on drafts are prepared. While a reminder or the upkeep of a skill is due there is no briefing at all,
 * and the next SessionStart runs the whole curator.
 */
export async function writeBriefings(scanned: Vault): Promise<void> {
  if (isBriefed(scanned)) return;
  const record = await relink(scanned, await surveyWorkplaces(scanned, readRecord(scanned)));
  // Stamps come first: whatever is saved while the vault is being read makes the briefings out of date.
  const [stamps, installed] = [stampAll(scanned, record), await stampInstalled(scanned)];
  const vault = await openVault(scanned.dir);
  await settleVault(vault, { waitMs: 5000 });
  const head = resolveCommit(vault.dir, "HEAD") ?? "";
  const plan = await rehearseCuration(vault);
  const { situation, verdicts, moves } = plan;
  const { paused } = vault.settings.curator;
  rmSync(cachePath(vault, briefingName("")), { recursive: true, force: true });
  if (!paused && (moves.length > 0 || (await dueReminders(vault, situation)).length > 0)) return;
  const validity = {
    dir: vault.dir,
    madeAt: situation.now,
    dueAt: paused ? Number.MAX_SAFE_INTEGER : nextDeadline(plan),
  };
  if (!paused && verdicts.some((verdict) => changesVault(verdict, situation))) {
    const prepared = (await import("../actions/curate/prepare.ts")).prepareCuration(vault, head, plan);
    const start: PreparedStart = {
      ...prepared,
      ...validity,
      outcome: outcomeOf(plan, prepared.work.commits),
      stamps: Object.fromEntries([...stamps, ...installed]),
    };
    writeCache(vault, briefingName(PREPARED), start);
    return;
  }
  const scene = { vault, record, live: readLive(vault), outcome: outcomeOf(plan) };
  for (const [key, workplace] of Object.entries(record.workplaces)) {
    const opening = openingFor({ ...scene, workplace });
    const briefing: Briefing = {
      ...opening,
      ...validity,
      notices: opening.notices.filter((notice) => isUntold(vault, notice)),
      hosts: record.connections.map(({ host }) => host),
      stamps: watchedFrom(workplace, { stamps, contents: situation.contents, record }),
    };
    writeCache(vault, briefingName(key), briefing);
  }
}
