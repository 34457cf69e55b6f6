// The start of a session at which something may have to be done.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../vault-schema/time.ts";
import { NoteError } from "../../vault-schema/user-error.ts";
import { gitConfigOf, isLeftOver, type MachineRecord, readRecord, workplaceAt } from "../agents/connections.ts";
import { logFailure } from "../agents/hook-log.ts";
import { relink } from "../agents/links/relink.ts";
import { HOSTS } from "../hosts/index.ts";
import { gitFolder } from "../vault/git.ts";
import { readJudged, readLive } from "../vault/live.ts";
import { VaultBusy } from "../vault/lock.ts";
import { hasState } from "../vault/machine-state.ts";
import { fileKey, stampOf } from "../vault/stamp.ts";
import { openVault, type Vault } from "../vault/vault.ts";
import { OUTSIDE_LEDGER, type WriteOptions } from "../vault/writer.ts";
import type { Call } from "./call.ts";
import { type CuratorSummary, outcomeOf } from "./curator-summary.ts";
import { newsOf } from "./news.ts";
import type { Start } from "./opening.ts";
import { openingFor } from "./opening.ts";

/**
 * If the vault is in use, the next session decides. Edits to the ledger are left to the scan that follows, so that the
 * time of a start does not grow with it.
 */
const AT_ONCE: WriteOptions = { waitMs: 0, editsUnder: OUTSIDE_LEDGER };

async function runCurator(vault: Vault): Promise<CuratorSummary | undefined> {
  if (vault.settings.curator.paused) {
    // The links still follow what the person did.
    await (await import("../writing/change-vault.ts")).settleVault(vault, AT_ONCE);
    return undefined;
  }
  const curation = await (await import("../curating/curate.ts")).curate(vault, AT_ONCE);
  return curation && outcomeOf(curation, curation.commits, curation.reminders);
}

async function tryCurating(vault: Vault): Promise<CuratorSummary | undefined> {
  if (existsSync(join(gitFolder(vault.dir), "index.lock"))) return undefined;
  try {
    return await runCurator(vault);
  } catch (error) {
    if (!(error instanceof VaultBusy)) await logFailure(vault, "curate", error);
    return undefined;
  }
}

/** The plugin, or a hook that the person wired, connects its host with no `install`. */
async function announce(vault: Vault, { host, cwd, plugin }: Call): Promise<void> {
  const { surveyWorkplaces } = await import("../writing/live/workplaces.ts");
  const survey = await surveyWorkplaces(vault, readRecord(vault), [cwd]);
  await relink(vault, (record) => {
    survey(record);
    if (!isConnected(record, { host, plugin }))
      record.connections.push({ host, folder: HOSTS[host].folder(), by: "hook" });
  });
}

/** The plugin runs in every project, whatever was installed for one. */
function isConnected({ connections }: MachineRecord, { host, plugin }: Pick<Call, "host" | "plugin">): boolean {
  return connections.some((other) => other.host === host && !(plugin && other.root));
}

async function startIn(vault: Vault, call: Call): Promise<Start> {
  const { root, repository } = workplaceAt(call.cwd);
  const key = fileKey(root);
  const visible = (): string => JSON.stringify([readLive(vault), readRecord(vault).linked]);
  const before = visible();
  const outcome = await tryCurating(vault);
  const known = readRecord(vault);
  const isCurrent =
    key in known.workplaces && known.workplaces[key]?.stamp === (repository && stampOf(gitConfigOf(repository)));
  if (hasState(vault) && !(outcome && isCurrent && isConnected(known, call))) {
    await announce(vault, call).catch((error) => logFailure(vault, "link", error));
  }
  const record = readRecord(vault);
  return {
    ...openingFor({ vault, workplace: record.workplaces[key] ?? {}, record, live: readJudged(vault), outcome }, [
      call.host,
    ]),
    news: outcome ? newsOf(vault, outcome) : [],
    reloadSkills: visible() !== before,
  };
}

export async function curateAtStart(call: Call): Promise<Start | undefined> {
  if (isLeftOver(readRecord(call.vault), call)) return undefined;
  try {
    return await startIn(await openVault(call.vault.dir), call);
  } catch (error) {
    if (!(error instanceof NoteError)) throw error;
    const text = `Nothing is captured or curated until the settings can be read: ${error.message}.`;
    return { project: undefined, contexts: {}, notices: [{ key: error.message, text, everyMs: DAY }] };
  }
}
