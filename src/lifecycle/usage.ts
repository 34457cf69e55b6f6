// Uses and verdicts, derived from the ledger a month at a time. A month is read again only when it has changed, or a
// skill's text for that month has.
import type { Contents, Decision } from "../../vault-schema/contents.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { readTold } from "../agents/told.ts";
import { analysed } from "../curator/analysis.ts";
import { type Handbook, handbooksIn } from "../handbook/read.ts";
import { outlineOf } from "../procedure/index.ts";
import { cached } from "../vault/cache.ts";
import { deriveFromShards, listShards, readShard, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";
import type { WorkDays } from "./idleness.ts";
import type { Life } from "./report.ts";
import { readSkillHistories } from "./skill-histories.ts";
import { type Month, summarizeMonth } from "./use/month.ts";
import { joinRecords, type UseRecord } from "./use/record.ts";
import { type Advice, type LiveLine, type SkillHistory, subjectIn } from "./use/subject.ts";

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

async function recordsIn(
  vault: Vault,
  month: Shard & Month,
  all: (SkillHistory & Advice)[],
): Promise<Map<SkillHistory, UseRecord>> {
  const concerned = all.flatMap((history) => {
    const subject = subjectIn(history, month.project, month.folder.slice(-7), month);
    return subject ? [{ history, subject }] : [];
  });
  if (concerned.length === 0) return new Map();
  // In an order that renaming or archiving a skill does not change.
  concerned.sort((a, b) => (a.history.skill.id < b.history.skill.id ? -1 : 1));
  const subjects = concerned.map(({ subject }) => subject);
  const key = month.tree + shortHash(JSON.stringify(subjects));
  const records = await cached(vault, month.folder.replace("ledger", "uses"), key, async () => {
    const { observeMonth } = await import("./use/observe.ts");
    return observeMonth(await readShard(vault, month), subjects);
  });
  return new Map(concerned.map(({ history }, index) => [history, records[index] as UseRecord]));
}

function liveLines({ lines }: Handbook): LiveLine[] {
  return lines.flatMap(({ section, note }) =>
    note?.archived?.at
      ? { section, since: note.archived.at, outline: analysed(note, "outline", () => outlineOf(note)) }
      : [],
  );
}

export async function readUsage(vault: Vault, contents: Contents, decisions: Decision[]): Promise<Usage> {
  const skills = [...contents.skills, ...contents.archive.filter((lesson) => lesson.kind === "skill")];
  const [told, handbooks] = [readTold(vault), handbooksIn(contents)];
  const histories = (await readSkillHistories(vault, skills, decisions)).map((history) => ({
    ...history,
    told: told.flatMap(({ name, ...rest }) => (history.names.includes(name) ? rest : [])),
    lines: handbooks.filter(({ skill }) => skill.path === history.skill.path).flatMap(liveLines),
  }));
  const workDays = new Map<string, string[]>();
  const monthly: Map<SkillHistory, UseRecord>[] = [];
  for (const month of await readMonths(vault)) {
    workDays.set(month.project, [...(workDays.get(month.project) ?? []), ...month.days]);
    monthly.push(await recordsIn(vault, month, histories));
  }
  const lives = histories.map((history) => ({
    ...history,
    record: joinRecords(monthly.flatMap((records) => records.get(history) ?? [])),
  }));
  return { lives, workDays: Object.fromEntries(workDays) };
}
