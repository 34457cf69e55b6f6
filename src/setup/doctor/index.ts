// Looks at all that the loop depends on, and changes nothing.
import { isMendable } from "../../../vault-schema/user-error.ts";
import { readRecord } from "../../agents/connections.ts";
import { requireGit } from "../../vault/git.ts";
import { openVault } from "../../vault/vault.ts";
import { checkCapture } from "./capture.ts";
import type { Check, Diagnosis } from "./diagnosis.ts";
import { checkKeptFiles, checkLinks } from "./links.ts";
import { checkListing } from "./listing.ts";
import { checkTrust } from "./trust.ts";
import { checkGit, checkNotes } from "./vault.ts";
import { checkWiring } from "./wiring.ts";

const CHECKS: Record<string, Check> = {
  git: checkGit,
  notes: checkNotes,
  wiring: checkWiring,
  trust: checkTrust,
  links: checkLinks,
  "kept files": checkKeptFiles,
  listing: checkListing,
  capture: checkCapture,
};

/** The message of a person's mistake says how to mend it. */
async function guarded(check: string, run: () => Diagnosis[] | Promise<Diagnosis[]>): Promise<Diagnosis[]> {
  try {
    return await run();
  } catch (error) {
    if (!isMendable(error)) throw error;
    return [{ check, state: "fail", found: error.message, fix: "Mend that, and run this again." }];
  }
}

export function diagnose(dir: string): Promise<Diagnosis[]> {
  return guarded("vault", async () => {
    requireGit();
    const vault = await openVault(dir);
    const record = readRecord(vault);
    const diagnoses: Diagnosis[] = [];
    for (const [name, check] of Object.entries(CHECKS))
      diagnoses.push(...(await guarded(name, () => check(vault, record))));
    return diagnoses;
  });
}
