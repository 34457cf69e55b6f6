import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { byConfidence } from "../../../vault-schema/contents.ts";
import { findTranscripts } from "../../capture/discover.ts";
import { inDemoHome } from "../../demo/home.ts";
import { readContents } from "../../vault/contents.ts";
import { openVault } from "../../vault/vault.ts";
import { print } from "../terminal.ts";
import { scanAndCurate } from "./first-run.ts";
import { printLesson } from "./lesson.ts";
import { printNextSteps } from "./next-steps.ts";
import { printPlan } from "./plan.ts";

/** The vault is left in place, to be looked through. */
export async function showDemo(dir = mkdtempSync(join(tmpdir(), "wellworn-demo-"))): Promise<void> {
  const vault = await openVault(dir);
  print(`Three weeks of made-up history, read into a vault of its own: ${dir}\n`);
  const curation = await inDemoHome(() => scanAndCurate(vault, findTranscripts([])));
  print();
  if (curation) printPlan(curation, { done: true });
  const [best] = (await readContents(vault)).skills.toSorted(byConfidence);
  if (best) {
    print();
    printLesson(best);
  }
  printNextSteps(vault, [
    ["See what it holds", "list"],
    ["Read its handbook", "handbook", "shop"],
    ["Search its ledger", "search", "rollback"],
    ["Browse it", "site"],
  ]);
}
