import type { Drafted } from "../curator/changes/drafting.ts";
import { readContents } from "../vault/contents.ts";
import type { Writer } from "../vault/writer.ts";
import { readDeletedDrafts } from "./deleted-drafts.ts";
import { readFindings } from "./findings.ts";

/** Brings the drafts in line with the ledger, from the vault alone. */
export async function updateDrafts({ vault, commit }: Writer): Promise<Drafted> {
  const { findings, projects } = await readFindings(vault);
  const contents = await readContents(vault);
  const cleared = await readDeletedDrafts(vault, contents);
  const { planDrafts } = await import("../curator/changes/drafting.ts");
  const plan = planDrafts({ findings, contents, cleared, projects, now: Date.now() });
  commit([plan.commit]);
  return plan.drafted;
}
