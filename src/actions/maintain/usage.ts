// Uses and verdicts, derived from the ledger a month at a time. A month is read again only when it has changed, or a
// skill's text for that month has.
import type { Contents, Decision } from "../../../vault-schema/contents.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import type { WorkDays } from "../../lifecycle/idleness.ts";
import type { Life } from "../../lifecycle/report.ts";
import { type Month, summarizeMonth } from "../../lifecycle/use/month.ts";
import { joinRecords, type UseRecord } from "../../lifecycle/use/record.ts";
import { type Biography, subjectIn } from "../../lifecycle/use/subject.ts";
import { cached } from "../../vault/cache.ts";
import { deriveFromShards, listShards, readShard, type Shard } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { readBiographies } from "./biographies.ts";

export interface Usage {
  /** One for each skill, live or archived. */
  lives: Life[];
  workDays: WorkDays;
}

export async function readMonths(vault: Vault): Promise<(Shard & Month)[]> {
  const shards = listShards(vault);
  const months = await deriveFromShards(vault, "months", summarizeMonth, shards);
  return shards.map((shard, index) => ({ ...shard, ...(months[index] as Month) }));
}

async function recordsIn(vault: Vault, month: Shard & Month, all: Biography[]): Promise<Map<Biography, UseRecord>> {
  const concerned = all.flatMap((biography) => {
    const subject = subjectIn(biography, month.project, month.folder.slice(-7), month);
    return subject ? [{ biography, subject }] : [];
  });
  if (concerned.length === 0) return new Map();
  // In an order that renaming or archiving a skill does not change.
  concerned.sort((a, b) => (a.biography.skill.id < b.biography.skill.id ? -1 : 1));
  const subjects = concerned.map(({ subject }) => subject);
  const key = month.tree + shortHash(JSON.stringify(subjects));
  const records = await cached(vault, month.folder.replace("ledger", "uses"), key, async () => {
    const { observeMonth } = await import("../../lifecycle/use/observe.ts");
    return observeMonth(await readShard(vault, month), subjects);
  });
  return new Map(concerned.map(({ biography }, index) => [biography, records[index] as UseRecord]));
}

export async function readUsage(vault: Vault, contents: Contents, decisions: Decision[]): Promise<Usage> {
  const skills = [...contents.skills, ...contents.archive.filter((guide) => guide.kind === "skill")];
  const biographies = await readBiographies(vault, skills, decisions);
  const workDays = new Map<string, string[]>();
  const monthly: Map<Biography, UseRecord>[] = [];
  for (const month of await readMonths(vault)) {
    workDays.set(month.project, [...(workDays.get(month.project) ?? []), ...month.days]);
    monthly.push(await recordsIn(vault, month, biographies));
  }
  const lives = biographies.map((biography) => ({
    ...biography,
    record: joinRecords(monthly.flatMap((records) => records.get(biography) ?? [])),
  }));
  return { lives, workDays: Object.fromEntries(workDays) };
}
