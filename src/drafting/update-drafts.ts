import { jsonHash } from "../../vault-schema/short-hash.ts";
import { type DraftingInput, type DraftingPlan, planDrafts } from "../curator/changes/drafting.ts";
import { readCache, writeCache } from "../vault/cache.ts";
import { readContents } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";
import { readDeletedDrafts } from "./deleted-drafts.ts";
import { readFindings } from "./findings.ts";
import { setMiningDue } from "./mining-due.ts";
import { readRefusedFixes } from "./refused-fixes.ts";

type Redrafted = Pick<DraftingPlan, "drafted" | "unfound">;

/** The keys of the notes that the last scan found in line with their findings. */
export function currentDrafts(vault: Vault): Set<string> {
  return new Set(readCache<string[]>(vault, "current-drafts"));
}

async function readInput(vault: Vault): Promise<DraftingInput> {
  const { findings, projects } = await readFindings(vault);
  const contents = await readContents(vault);
  const [cleared, refused] = [await readDeletedDrafts(vault, contents), await readRefusedFixes(vault, contents)];
  return { findings, projects, contents, cleared, refused, isPaused: vault.settings.curator.paused, now: Date.now() };
}

/** Brings the drafts in line with the ledger, from the vault alone. */
export async function updateDrafts({ vault, commit }: Writer, wasCurrent = currentDrafts(vault)): Promise<Redrafted> {
  const current: string[] = [];
  const plan = planDrafts(await readInput(vault), (finding, { path, text }, question, findChange) => {
    const key = jsonHash(finding, path, text, question);
    const change = !wasCurrent.has(key) && findChange();
    if (!change) current.push(key);
    return change;
  });
  writeCache(vault, "current-drafts", current);
  commit([plan.commit, ...plan.lineCommits]);
  setMiningDue(vault, false);
  return plan;
}
