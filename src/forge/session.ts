// What a whole forge and the probes alone share: the agent, the record, and how each ends when something goes wrong.
import { realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { appliesTo, type Contents, type Lesson } from "../../vault-schema/contents.ts";
import type { ForgeRecord } from "../../vault-schema/forge-record.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { type Agent, chooseAgent } from "../agents/runner/choose.ts";
import { SIGNALS } from "../agents/runner/process-group.ts";
import { readInstalledSkills } from "../lookup/installed-skills.ts";
import { cleaned } from "../redact/agent-text.ts";
import { ifPresent } from "../vault/files.ts";
import { withdraw } from "../vault/forge-progress.ts";
import { isWithin } from "../vault/is-within.ts";
import type { Vault } from "../vault/vault.ts";
import { type ForgeRun, isPause } from "./call-agent.ts";
import { type OpenJournal, openJournal, RecordChanged } from "./journal.ts";

export interface Session {
  record: ForgeRecord;
  /** The most that are still to be made. */
  calls: number;
  hidden: string[];
  rivals: ForgeRun["rivals"];
}

export type OnStage = (stage: string) => void;

export function forgeAgent({ settings: { agent, forge } }: Vault, given: { agent?: string; model?: string }): Agent {
  const [host, model] = [given.agent ?? agent.host, given.model ?? (forge.model || agent.model)];
  return {
    ...chooseAgent({ host, model, timeout_seconds: forge.timeout_seconds }),
    timeoutSetting: "forge.timeout_seconds",
  };
}

/** The skills that a session in the project would see beside this one. */
export async function rivalsOf(
  vault: Vault,
  skill: Pick<Lesson, "name" | "projects">,
  { skills }: Contents,
): Promise<ForgeRun["rivals"]> {
  const seen = [...skills.filter(({ tier }) => tier === "hot"), ...(await readInstalledSkills(vault))];
  const places = skill.projects.length > 0 ? skill.projects : [undefined];
  return seen
    .filter((other) => other.name !== skill.name && places.some((project) => appliesTo(other, project)))
    .map(({ name, description }) => ({ name, description }));
}

/** Those that exist, unless the scratch folders or the home folder lie in them. */
function hideable(folders: string[]): string[] {
  const real = folders.flatMap((folder) => ifPresent(() => realpathSync(folder)) ?? []);
  const needed = [tmpdir(), homedir()].map((folder) => realpathSync(folder));
  return [...new Set(real)].filter((folder) => !needed.some((one) => isWithin(one, folder)));
}

/** For a forge that cannot begin, or is not to go on. */
export async function closeRecord(
  vault: Vault,
  record: ForgeRecord,
  status: "failed" | "closed",
  reason: string,
): Promise<ForgeRecord> {
  try {
    return await (await openJournal(vault, record, undefined)).end({ status, reason });
  } finally {
    withdraw(vault);
  }
}

export async function inSession(
  vault: Vault,
  { record, hidden, rivals }: Session,
  { agent, onStage }: { agent: Agent; onStage: OnStage },
  work: (run: ForgeRun, journal: OpenJournal) => Promise<ForgeRecord>,
): Promise<ForgeRecord> {
  const journal = await openJournal(vault, record, agent, onStage);
  const maxUsd = vault.settings.forge.max_usd;
  // Ending at once would leave the scratch folder behind, with a copy of the project.
  let wasSignalled = false;
  const interrupt = (): void => {
    wasSignalled = true;
  };
  const isInterrupted = (): boolean => wasSignalled;
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work(
      { agent, journal, maxUsd, isInterrupted, rivals, hidden: hideable([vault.dir, ...hidden]) },
      journal,
    );
  } catch (error) {
    if (!(error instanceof UserError) || error instanceof RecordChanged) throw error;
    const canResume = (isPause(error) || wasSignalled) && record.scope === "forge";
    return await journal.end({ status: canResume ? "open" : "failed", reason: cleaned(error.message) });
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    withdraw(vault);
  }
}
