import { isClaimed } from "../agents/claims.ts";
import { gitConfigOf, readRecord } from "../agents/connections.ts";
import { relink } from "../agents/links/relink.ts";
import { hasWork, rehearseCuration } from "../curating/curate.ts";
import { textAt } from "../hosts/disk.ts";
import { removeCache, writeCache } from "../vault/cache.ts";
import { readJudged } from "../vault/live.ts";
import { stampOf } from "../vault/stamp.ts";
import { openVault, type Vault } from "../vault/vault.ts";
import { OUTSIDE_LEDGER } from "../vault/writer.ts";
import { settleVault } from "../writing/change-vault.ts";
import { surveyWorkplaces } from "../writing/live/workplaces.ts";
import { type Briefing, briefingName, currentBriefing, type Notice, ONCE } from "./briefing.ts";
import { outcomeOf } from "./curator-summary.ts";
import { nextDeadline } from "./next-deadline.ts";
import { openingFor } from "./opening.ts";
import { stampAll, watchedFrom } from "./watched-files.ts";

/** A once-only notice that was shown leaves the briefing, or every start would have to look up its claim again. */
function isUntold(vault: Vault, { key, everyMs = ONCE }: Notice): boolean {
  return everyMs !== ONCE || !isClaimed(vault, key);
}

function isBriefed(vault: Vault): boolean {
  const holds = (key: string): boolean =>
    currentBriefing(vault, key)?.notices.every((notice) => isUntold(vault, notice)) === true;
  return Object.keys(readRecord(vault).workplaces).every(holds);
}

/** While the curator has work there is no briefing at all, so the next SessionStart runs the curator. */
export async function writeBriefings(scanned: Vault): Promise<void> {
  if (isBriefed(scanned)) return;
  const record = await relink(scanned, await surveyWorkplaces(scanned, readRecord(scanned)));
  // Stamps come first: whatever is saved while the vault is being read makes the briefings out of date.
  const stamps = stampAll(scanned, record);
  const vault = await openVault(scanned.dir);
  await settleVault(vault, { waitMs: 5000, editsUnder: OUTSIDE_LEDGER });
  const plan = await rehearseCuration(vault);
  const { situation } = plan;
  removeCache(vault, briefingName(""));
  if (await hasWork(vault, plan)) return;
  const dueAt = vault.settings.curator.paused ? Number.MAX_SAFE_INTEGER : nextDeadline(plan);
  const scene = { vault, record, live: readJudged(vault), outcome: outcomeOf(plan) };
  const hosts = record.connections.map(({ host }) => host);
  for (const [key, workplace] of Object.entries(record.workplaces)) {
    // Each project file that the opening reads is stamped too, so that an edit to AGENTS.md outdates the briefing.
    const { repository, stamp = "" } = workplace;
    const sources: Record<string, string> = repository ? { [gitConfigOf(repository)]: stamp } : {};
    function read(path: string): string | undefined {
      sources[path] ??= stampOf(path);
      return textAt(path);
    }
    const opening = openingFor({ ...scene, workplace, read }, hosts);
    const briefing: Briefing = {
      ...opening,
      dir: vault.dir,
      madeAt: situation.now,
      dueAt,
      notices: opening.notices.filter((notice) => isUntold(vault, notice)),
      hosts,
      stamps: { ...watchedFrom(workplace, { stamps, contents: situation.contents, record }), ...sources },
    };
    writeCache(vault, briefingName(key), briefing);
  }
}
