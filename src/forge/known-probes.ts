import { join } from "node:path";
import { readText } from "../vault/files.ts";
import { readForgeRecords } from "../vault/forge-records.ts";
import type { Vault } from "../vault/vault.ts";
import { PROMPTS_STEP, probesWritten } from "./protocol.ts";
import { type Probe, ROUTING_FILE, readProbes } from "./routing.ts";

/**
 * From the last of the folders that has a ROUTING.md. Or else those of an earlier run, so that a miss cannot be made to
 * go away by asking again.
 */
export async function knownProbes(vault: Vault, id: string, folders: string[]): Promise<Probe[] | undefined> {
  for (const path of folders.toReversed().map((folder) => join(folder, ROUTING_FILE))) {
    const text = readText(path);
    if (text !== undefined) return readProbes(path, text);
  }
  const steps = (await readForgeRecords(vault)).flatMap((record) => (record.id === id ? record.steps : []));
  const written = steps.findLast(({ title }) => title === PROMPTS_STEP);
  return written && probesWritten(written.report);
}
