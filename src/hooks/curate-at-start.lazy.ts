// The start of a session at which something may have to be done.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../vault-schema/time.ts";
import { NoteError } from "../../vault-schema/user-error.ts";
import { changeVault } from "../actions/change-vault.ts";
import { type Curation, curate } from "../actions/curate/curate.ts";
import { surveyWorkplaces } from "../actions/live/workplaces.ts";
import { isLeftOver, type MachineRecord, readRecord, workplaceAt } from "../agents/connections.ts";
import { logFailure } from "../agents/hook-log.ts";
import { HOSTS } from "../agents/hosts.ts";
import { relink } from "../agents/links/relink.ts";
import { gitFolder } from "../vault/git.ts";
import { readLive } from "../vault/live.ts";
import { VaultBusy } from "../vault/lock.ts";
import { hasState } from "../vault/machine-state.ts";
import { fileKey } from "../vault/stamp.ts";
import { openVault, type Vault } from "../vault/vault.ts";
import type { Call } from "./call.ts";
import { newsOf } from "./news.ts";
import { openingFor } from "./opening.ts";
import type { Start } from "./session-start.ts";

/** Without waiting: if the vault is in use, the next session decides. */
async function tryCurating(vault: Vault): Promise<Curation | undefined> {
  if (existsSync(join(gitFolder(vault.dir), "index.lock"))) return undefined;
  try {
    if (!vault.settings.curator.paused)
      return await curate(vault, { waitMs: 0, meanwhile: () => import("../curator/changes/commits.ts") });
    // The links still follow what the person did.
    return await changeVault(vault, () => undefined, { waitMs: 0 });
  } catch (error) {
    if (!(error instanceof VaultBusy)) await logFailure(vault, "curate", error);
    return undefined;
  }
}

/** The plugin, or a hook that the person wired, connects its host with no `install`. */
async function announce(vault: Vault, { host, cwd, plugin }: Call): Promise<void> {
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
  const key = fileKey(workplaceAt(call.cwd).root);
  const visible = (): string => JSON.stringify([readLive(vault), readRecord(vault).linked]);
  const before = visible();
  const plan = await tryCurating(vault);
  const known = readRecord(vault);
  if (hasState(vault) && !(plan && known.workplaces[key] && isConnected(known, call))) {
    await announce(vault, call).catch((error) => logFailure(vault, "link", error));
  }
  const record = readRecord(vault);
  return {
    ...openingFor({ vault, workplace: record.workplaces[key] ?? {}, record, live: readLive(vault), plan }),
    news: plan ? await newsOf(vault, plan) : [],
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
    return { project: undefined, rules: undefined, notices: [{ key: error.message, text, everyMs: DAY }] };
  }
}
