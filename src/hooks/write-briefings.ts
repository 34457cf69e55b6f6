import { readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { appliesTo, type Contents } from "../../vault-schema/contents.ts";
import { CONFIG } from "../../vault-schema/layout.ts";
import { settleVault } from "../actions/change-vault.ts";
import { rehearseCuration } from "../actions/curate/curate.ts";
import { surveyWorkplaces } from "../actions/live/workplaces.ts";
import { stalePath } from "../actions/maintain/stale-notices.ts";
import { type MachineRecord, readRecord, recordPath, type Workplace } from "../agents/connections.ts";
import { relink } from "../agents/links/relink.ts";
import { foldersSeenFrom } from "../agents/links/wanted-links.ts";
import { changesVault } from "../curator/stamps.ts";
import { cachePath, writeCache } from "../vault/cache.ts";
import { ifPresent } from "../vault/files.ts";
import { gitFolder } from "../vault/git.ts";
import { LIVE, readLive } from "../vault/live.ts";
import { stampOf } from "../vault/stamp.ts";
import { openVault, type Vault } from "../vault/vault.ts";
import { type Briefing, briefingName, currentBriefing } from "./briefing.ts";
import { nextDeadline } from "./next-deadline.ts";
import { openingFor } from "./opening.ts";

/**
 * A workplace's own notes are always watched, and other projects' up to this many files. An edit to one beyond that is
 * found by the scan that the session starts, so the time of a hook does not grow with the vault.
 */
const WATCHED_ELSEWHERE = 30;

function everythingIn(vault: Vault, folder: string): string[] {
  const entries = ifPresent(() => readdirSync(join(vault.dir, folder), { withFileTypes: true })) ?? [];
  const inside = entries.flatMap((entry) =>
    entry.isDirectory() ? everythingIn(vault, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
  return [folder, ...inside];
}

/** A folder's stamp tells of new and removed entries, and that of the branches of any commit, such as a revert. */
function stampAll(vault: Vault, record: MachineRecord): Map<string, string> {
  const outside = [
    join(gitFolder(vault.dir), "refs", "heads"),
    recordPath(vault),
    stalePath(vault),
    ...Object.keys(record.linked),
  ];
  const copies = Object.entries(record.linked).flatMap(([folder, { copies }]) =>
    copies.map((name) => join(folder, name)),
  );
  const paths = [
    CONFIG,
    "archive",
    ...outside.map((path) => relative(vault.dir, path)),
    ...["drafts", "skills", LIVE, ...copies.map((path) => relative(vault.dir, path))].flatMap((folder) =>
      everythingIn(vault, folder),
    ),
  ];
  return new Map(paths.map((path) => [path, stampOf(join(vault.dir, path))]));
}

function watchedFrom(
  vault: Vault,
  workplace: Workplace,
  { stamps, contents, record }: { stamps: Map<string, string>; contents: Contents; record: MachineRecord },
): Record<string, string> {
  const near = foldersSeenFrom(record, workplace);
  const elsewhere = new Set([
    ...[...contents.drafts, ...contents.skills]
      .filter((guide) => !appliesTo(guide, workplace.project))
      .flatMap((guide) => (guide.kind === "draft" ? guide.path : [guide.folder, `${LIVE}/${guide.name}`])),
    ...Object.keys(record.linked).flatMap((folder) => (near.includes(folder) ? [] : relative(vault.dir, folder))),
  ]);
  let room = WATCHED_ELSEWHERE;
  const isElsewhere = (path: string): boolean => elsewhere.has(path) || elsewhere.has(path.split("/", 2).join("/"));
  return Object.fromEntries([...stamps].filter(([path]) => !isElsewhere(path) || room-- > 0));
}

/** Where the curator has work, there is no briefing, and so the next SessionStart runs it. */
export async function writeBriefings(scanned: Vault): Promise<void> {
  if (Object.keys(readRecord(scanned).workplaces).every((key) => currentBriefing(scanned, key))) return;
  const record = await relink(scanned, await surveyWorkplaces(scanned, readRecord(scanned)));
  // Stamps come first: whatever is saved while the vault is being read makes the briefings out of date.
  const stamps = stampAll(scanned, record);
  const vault = await openVault(scanned.dir);
  await settleVault(vault, { waitMs: 5000 });
  const plan = await rehearseCuration(vault);
  const { situation, verdicts, moves } = plan;
  const { paused } = vault.settings.curator;
  rmSync(cachePath(vault, briefingName("")), { recursive: true, force: true });
  if (!paused && (moves.length > 0 || verdicts.some((verdict) => changesVault(verdict, situation)))) return;
  const [hosts, live] = [record.connections.map(({ host }) => host), readLive(vault)];
  const dueAt = paused ? Number.MAX_SAFE_INTEGER : nextDeadline(plan);
  for (const [key, workplace] of Object.entries(record.workplaces)) {
    const briefing: Briefing = {
      ...openingFor({ vault, workplace, record, live, plan }),
      hosts,
      stamps: watchedFrom(vault, workplace, { stamps, contents: situation.contents, record }),
      madeAt: situation.now,
      dueAt,
    };
    writeCache(vault, briefingName(key), briefing);
  }
}
