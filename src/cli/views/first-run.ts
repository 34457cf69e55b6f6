import { byConfidence, type Draft, type Skill } from "../../../vault-schema/contents.ts";
import type { Discovery } from "../../capture/discover.ts";
import { curate } from "../../curating/curate.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { print } from "../terminal.ts";
import { pausedNotice, printPlan, warnOfNotices } from "./plan.ts";
import { printScanReport, scanWithProgress } from "./scan.ts";

/** The whole pipeline, reported as it goes. Returns the best skill, or failing that the best draft. */
export async function scanAndCurate(vault: Vault, transcripts: Discovery): Promise<Draft | Skill | undefined> {
  printScanReport(await scanWithProgress(vault, transcripts));
  print();
  const curation = await curate(vault);
  if (curation) {
    printPlan(curation, { done: true });
    warnOfNotices(vault, curation);
  } else print(pausedNotice(vault));
  const { skills, drafts } = await readContents(vault);
  return skills.toSorted(byConfidence)[0] ?? drafts.toSorted(byConfidence)[0];
}
