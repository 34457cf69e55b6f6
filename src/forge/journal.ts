// A forge's record while it runs. The vault is locked only to add to it.
import { type Commit, write } from "../../vault-schema/change.ts";
import { type ForgeRecord, parseForgeRecord, writeForgeRecord } from "../../vault-schema/forge-record.ts";
import { FORGE_FOLDER } from "../../vault-schema/layout.ts";
import { timestamp } from "../../vault-schema/time.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import type { Agent } from "../agents/runner/choose.ts";
import { phraseFinder } from "../forgetting/phrases.ts";
import { readTombstones } from "../forgetting/tombstones.ts";
import { readText } from "../vault/files.ts";
import { announce, runningForges } from "../vault/forge-progress.ts";
import type { Vault } from "../vault/vault.ts";
import { changeVault } from "../writing/change-vault.ts";
import type { Journal } from "./call-agent.ts";

/** Somebody changed, closed or forgot the record meanwhile. Writing it again would undo that. */
export class RecordChanged extends UserError {}

export type Ending = Pick<ForgeRecord, "status" | "reason"> & Partial<Pick<ForgeRecord, "checks">>;

export interface OpenJournal extends Journal {
  record: () => ForgeRecord;
  /** `decide` runs under the lock. Its commits follow the record's, so undoing them leaves the record. */
  end: (ending: Ending, decide?: () => Promise<Commit[]>) => Promise<ForgeRecord>;
}

export function newRecord(
  fields: Pick<ForgeRecord, "name" | "id" | "project" | "scope"> & Partial<ForgeRecord>,
): ForgeRecord {
  const now = new Date();
  return {
    path: `${FORGE_FOLDER}/${now.toISOString().replace(/[:.Z]/g, "")}-${fields.name}.md`,
    ...{ status: "open", reason: "", started_at: timestamp(now.getTime()), calls: 0 },
    ...{ trigger: "", criteria: [], checks: [], steps: [] },
    ...fields,
  };
}

export function refuseRunning(vault: Vault, { id, name }: Pick<ForgeRecord, "id" | "name">): void {
  const other = runningForges(vault).find((one) => one.id === id && one.pid !== process.pid);
  if (other) throw new UserError(`${name} is being forged by process ${other.pid}; wait for it, or interrupt it there`);
}

/** A role may have met a forgotten string in the project. */
async function textOf(vault: Vault, record: ForgeRecord): Promise<string> {
  const [written, finder] = [writeForgeRecord(record), phraseFinder(await readTombstones(vault))];
  const text = finder.isIn(written) ? finder.blank(written) : written;
  // Nothing is written that could not be read again.
  parseForgeRecord(record.path, text);
  return text;
}

export async function openJournal(
  vault: Vault,
  opened: ForgeRecord,
  agent: Agent | undefined,
  onStage: (stage: string) => void = () => {},
): Promise<OpenJournal> {
  const { path, id, name } = opened;
  let record = opened;
  let saved = readText(vault.dir, path);

  function claim(stage: string): void {
    announce(vault, { record: path, id, name, stage });
  }
  async function save(
    change: Partial<ForgeRecord>,
    what: string,
    decide?: () => Promise<Commit[]>,
  ): Promise<ForgeRecord> {
    const next = { ...record, ...change };
    await changeVault(vault, async ({ commit }) => {
      refuseRunning(vault, record);
      if (readText(vault.dir, path) !== saved)
        throw new RecordChanged(`${path} changed meanwhile, so the forge stopped`);
      const text = await textOf(vault, next);
      commit([
        { kind: "record", summary: `${name}, ${what}`, changes: [write(path, text)] },
        ...((await decide?.()) ?? []),
      ]);
      claim(what);
      [record, saved] = [next, text];
    });
    return record;
  }

  const used = agent && { host: agent.host, model: agent.model };
  await save({ ...used, status: "open", reason: "", ended_at: undefined }, saved === undefined ? "begun" : "reopened");
  return {
    record: () => record,
    recall: (title) => record.steps.find((step) => step.title === title),
    async add(step) {
      await save({ steps: [...record.steps, step] }, step.title.toLowerCase());
    },
    begin(stage) {
      claim(stage);
      onStage(stage);
    },
    pay(costUsd) {
      const cost_usd = costUsd === undefined ? record.cost_usd : Number(((record.cost_usd ?? 0) + costUsd).toFixed(6));
      record = { ...record, calls: record.calls + 1, cost_usd };
    },
    spentUsd: () => record.cost_usd ?? 0,
    end(ending, decide) {
      const isPaused = ending.status === "open";
      return save(
        { ...ending, ended_at: isPaused ? undefined : timestamp(Date.now()) },
        isPaused ? "paused" : ending.status,
        decide,
      );
    },
  };
}
