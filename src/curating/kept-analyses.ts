import { shortHash } from "../../vault-schema/short-hash.ts";
import { sumBy } from "../../vault-schema/tally.ts";
import { type Analysis, analysisOf } from "../curator/analysis.ts";
import type { Situation } from "../curator/verdict.ts";
import { readCache, writeCache } from "../vault/cache.ts";
import type { Vault } from "../vault/vault.ts";

function answers(analyses: Analysis[]): number {
  return sumBy(analyses, (analysis) => Object.keys(analysis).length);
}

/** Runs `work` with what earlier runs found out about these lessons' commands, and keeps what it adds. */
export async function withKeptAnalyses<T>(
  vault: Vault,
  { contents, installed, dismissed }: Situation,
  work: () => T | Promise<T>,
): Promise<T> {
  const stored = readCache<Record<string, Analysis>>(vault, "analyses") ?? {};
  const current = [...contents.drafts, ...contents.skills, ...contents.archive, ...installed, ...dismissed].map(
    (lesson): [string, Analysis] => {
      const key = shortHash(lesson.text, 16);
      return [key, Object.assign(analysisOf(lesson), stored[key])];
    },
  );
  const before = answers(current.map(([key]) => stored[key] ?? {}));
  const result = await work();
  if (answers(current.map(([, analysis]) => analysis)) > before)
    writeCache(vault, "analyses", Object.fromEntries(current));
  return result;
}
