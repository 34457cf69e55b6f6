import { jsonHash } from "../../vault-schema/short-hash.ts";
import type { Drafted, DraftingInput, DraftingPlan } from "../curator/changes/drafting.ts";
import { readCache, readKeyed, writeCache, writeKeyed } from "../vault/cache.ts";
import { readContents } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";
import { readDeletedDrafts } from "./deleted-drafts.ts";
import { readFindings } from "./findings.ts";
import { setMiningDue } from "./mining-due.ts";
import { readRefusedFixes } from "./refused-fixes.ts";

type Redrafted = Pick<DraftingPlan, "drafted" | "unfound">;

/** Writing a draft's Markdown only to find it the same would be most of a small scan's work, so that is remembered. */
export function currentDrafts(vault: Vault): Set<string> {
  return new Set(readCache<string[]>(vault, "current-drafts"));
}

async function redraft({ vault, commit }: Writer, input: DraftingInput, wasCurrent: Set<string>): Promise<Redrafted> {
  const { planDrafts } = await import("../curator/changes/drafting.ts");
  const { refreshedText } = await import("../curator/changes/refresh.ts");
  const current: string[] = [];
  const plan = planDrafts(input, (finding, draft, related, now) => {
    const key = jsonHash(finding, related, draft.path, draft.text);
    const text = wasCurrent.has(key) ? draft.text : refreshedText(finding, draft, related, now);
    if (text === draft.text) current.push(key);
    return text;
  });
  writeCache(vault, "current-drafts", current);
  commit([plan.commit, ...plan.lineCommits]);
  return plan;
}

async function followLedger(writer: Writer, wasCurrent: Set<string>): Promise<Redrafted> {
  const { vault } = writer;
  const { findings, projects } = await readFindings(vault);
  const contents = await readContents(vault);
  const cleared = await readDeletedDrafts(vault, contents);
  const refused = await readRefusedFixes(vault, contents);
  const isPaused = vault.settings.curator.paused;
  const key = jsonHash(findings, projects, contents, cleared, refused, isPaused);
  const idle = readKeyed<Drafted>(vault, "drafted", key);
  if (idle) return { drafted: idle, unfound: [] };
  const plan = await redraft(
    writer,
    { findings, contents, cleared, refused, projects, isPaused, now: Date.now() },
    wasCurrent,
  );
  if (Object.values(plan.drafted).flat().length === 0) writeKeyed(vault, "drafted", key, plan.drafted);
  return plan;
}

/** Brings the drafts in line with the ledger, from the vault alone. */
export async function updateDrafts(writer: Writer, wasCurrent = currentDrafts(writer.vault)): Promise<Redrafted> {
  const redrafted = await followLedger(writer, wasCurrent);
  setMiningDue(writer.vault, false);
  return redrafted;
}
